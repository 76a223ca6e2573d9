import type { Plan } from '../../config/plan/plan.js';
import type { Computer } from '../../util/platform.js';
import type { CachePart } from '../cache/part.js';

/** A part of a bundle. Its files lie as they do in the bundle: in bin/, cni/, images/, manifests/ or host/. */
export interface BundlePart extends CachePart {
  /** A URL that must answer for the part to be filled. */
  from?: string;
  /** Made of a file that the lab file names, which must be at hand in any case. */
  isLocal?: boolean;
  /** Where each of its files goes instead, and nothing for one that is not wanted. */
  place?(file: string): string | undefined;
}

/** One way to get what nodes install. */
export interface BundleSource {
  /** Kubernetes, the container runtime, the CNI plugins, and a kubectl for the host. */
  programs(plan: Plan, offline: boolean, target: Computer): BundlePart[];
}
