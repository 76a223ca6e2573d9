import type { Evidence } from '../causes/finding.js';
import { distinct, showing } from '../causes/post-rule.js';
import type { Post } from '../post/post.js';
import { nodeRangeOf, podNetworkOf, versionOf } from './setup.js';
import { readThread } from './thread.js';

/** The cluster that a post is about, mistakes included. What the text does not say is undefined. */
export interface PosterLab {
  controlPlanes?: number;
  workers?: number;
  /** Also one that lab cannot install, such as weave. */
  cni?: string;
  /** The minor version, such as 1.34. */
  kubernetes?: string;
  nodes?: string;
  pods?: string;
  services?: string;
  /** The range in the CNI's own manifest. */
  cniRange?: string;
  /** The lines that show what went wrong. */
  symptom: Evidence[];
}

const MAX_SYMPTOM_LINES = 4;

export function posterLab(text: string): PosterLab {
  const { question: post, findings } = readThread(text);
  // lab reproduces IPv4 ranges only.
  const [pods = [], slices = [], services = [], cni = []] = (['pods', 'slices', 'services', 'cni'] as const).map(
    (name) => post.ranges[name].filter(({ range }) => range.family === 4),
  );
  const symptoms = showing(post);
  const quoted = findings[0]?.evidence.filter(({ line }) => line !== undefined) ?? [];
  // A node's podCIDR that is wider than kubeadm would make it was meant as the full range.
  const podRange = pods.at(-1) ?? slices.findLast(({ range }) => range.prefix < 24);
  return {
    ...nodeCounts(post),
    cni: podNetworkOf(post),
    kubernetes: versionOf(post),
    nodes: nodeRangeOf(post)?.toString(),
    pods: podRange?.range.toString(),
    services: services.at(-1)?.range.toString(),
    cniRange: cni.at(-1)?.range.toString(),
    symptom: distinct(symptoms.length > 0 ? symptoms : quoted)
      .slice(0, MAX_SYMPTOM_LINES)
      .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)),
  };
}

type Counts = Pick<PosterLab, 'controlPlanes' | 'workers'>;

const NUMBERS = ['no', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];

/** A table of nodes is used first, then the author's words, then the nodes in a list of pods. */
function nodeCounts(post: Post): Counts {
  const rows = [...new Map(post.nodes.map((node) => [node.name, node])).values()];
  if (rows.length > 0) return split(rows.length, rows.filter(({ isControlPlane }) => isControlPlane).length);

  const controlPlanes = countOf(post, /masters?|control[ -]?planes?|controllers?/);
  const workers = countOf(post, /workers?|minions?|slaves?|agents?/);
  const machines = countOf(post, /nodes?|vms?|boxes|(?:virtual )?machines?|guests|servers/);
  if (workers !== undefined) return { controlPlanes, workers };
  if (machines !== undefined)
    return controlPlanes ? { controlPlanes, workers: othersThan(post, machines, controlPlanes) } : split(machines, 1);
  const hosts = new Set(post.pods.map(({ node }) => node).filter(Boolean));
  const apiServers = new Set(post.pods.map(({ name }) => name).filter((name) => name.startsWith('kube-apiserver')));
  return hosts.size > 0 && apiServers.size > 0 ? split(hosts.size, apiServers.size) : { controlPlanes };
}

/** "One master and two nodes" has three machines, and "three nodes, one master" too. */
function othersThan({ written }: Post, machines: number, controlPlanes: number): number {
  const areAdded = written(/(?:master|plane|controller)s?(?: node)?,? (?:and|\+|with|plus) \w{1,5} nodes?/).length > 0;
  return areAdded ? machines : Math.max(0, machines - controlPlanes);
}

function split(machines: number, controlPlanes: number): Counts {
  const atLeastOne = Math.max(1, controlPlanes);
  return { controlPlanes: atLeastOne, workers: Math.max(0, machines - atLeastOne) };
}

function countOf({ written }: Post, noun: RegExp): number | undefined {
  const form = `(?<![\\w./-])([1-9]\\d?|single|${NUMBERS.slice(1).join('|')})[ -](?:(?!and|master|worker|control)[a-z]{2,12} )?(?:${noun.source})\\b(?!\\(s\\)| are available)`;
  const word = written(new RegExp(form))
    .find(({ at }) => at.isProse)
    ?.groups[0]?.toLowerCase();
  if (word === undefined) return undefined;
  return Number(word) || Math.max(1, NUMBERS.indexOf(word));
}
