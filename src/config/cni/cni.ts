import type { ImageName } from '../labfile/schema.js';
import type { Plan } from '../plan/plan.js';

type CniSettings = Pick<Plan, 'flannelBackend' | 'calico'>;

/** What differs between pod networks. Templates are named relative to templates/. */
export interface Cni {
  /** Images that every node needs. */
  images: readonly ImageName[];
  /** False if the user installs the pod network. */
  isInstalled: boolean;
  /** Pods on one node are joined by a Linux bridge. */
  usesBridge: boolean;
  /** Its manifest has an `--iface` line for each node, so a new node needs a change. */
  listsNodeAddresses: boolean;
  /** How packets travel between nodes. It is undefined for plain routes. */
  tunnel(settings: CniSettings): 'vxlan' | 'ipip' | undefined;
  /** The bytes that it adds to each packet. */
  overhead(settings: CniSettings, isDualStack: boolean): number;
  /** The mode that the lab file selects, if it has modes. */
  mode?(settings: CniSettings): string;
  /** Applied to the cluster once. */
  manifest?: string;
  /** Its own manifest, for the bundle. With it, `manifest` is a kustomization that patches it. */
  upstreamManifest?: { url: string; sha256: string };
  enforcesPolicy?: boolean;
  nodeFiles: readonly { path: string; template: string; executable?: boolean }[];
  /** A systemd unit that starts on each node once the node has joined. */
  service?: { name: string; template: string };
  /** Appears on a node once pods can be started there. */
  readyFile?: string;
  /** The Node annotation that holds the address at which other nodes reach its pods. */
  endpointAnnotation?: string;
}
