import { type Check, type Command, expecting, type Trial, unknown } from './check.js';
import type { ClusterView, NodeView } from './cluster-view.js';
import { LARGE_BYTES, PROBE_PORT } from './probes.js';

const needsTwoNodes: Check['skip'] = ({ nodes }) => (nodes.length < 2 ? 'the lab has one node' : undefined);

export const podToPod: Check = {
  id: 'pod-to-pod',
  claim: 'every pod reaches every pod',
  drawsMatrix: true,
  trials: (_from, cluster, seconds) => callEveryPod(cluster, seconds),
};

/**
 * `pod-to-pod`, and each pod also connects to the next node's `samples` times, five times a second. One request says
 * little about a path that comes and goes, because TCP sends a lost packet again.
 */
export function steadyPodToPod(samples: number): Check {
  return {
    ...podToPod,
    trials(from, cluster, seconds) {
      const to = next(from, cluster);
      // TCP waits a second before it tries again, so each sample is one try.
      const connect = `timeout ${seconds * 0.45} bash -c ': </dev/tcp/${to.probe?.address}/${PROBE_PORT}' 2>/dev/null`;
      const script = `for i in {1..${samples}}; do [ $i = 1 ] || sleep 0.2; { ${connect} || echo lost; } & done; wait`;
      const sampling: Command = {
        where: 'pod-network',
        words: ['bash', '-c', script],
        extraSeconds: samples * seconds * 0.15,
        objection: (output) => describeLoss(output.match(/lost/g)?.length ?? 0, samples),
      };
      return [...callEveryPod(cluster, seconds), ...(to === from ? [] : [toProbe(to, sampling)])];
    },
  };
}

/** A network that works still loses a packet now and then. */
function describeLoss(lost: number, samples: number): string | undefined {
  if (lost <= Math.ceil(samples / 25)) return undefined;
  return lost === samples ? 'timed out' : 'the connection comes and goes';
}

function callEveryPod({ nodes }: ClusterView, seconds: number): Trial[] {
  return nodes.map((to) => askName('pod-network', `${to.probe?.address}:${PROBE_PORT}`, to, seconds));
}

export const largePayload: Check = {
  id: 'large-payload',
  claim: `${LARGE_BYTES / 1024} KiB cross between nodes whole`,
  skip: needsTwoNodes,
  trials(from, cluster, seconds) {
    const to = next(from, cluster);
    const url = `http://${to.probe?.address}:${PROBE_PORT}/large`;
    const words = curl(url, seconds, '--output', '/dev/null', '--write-out', '%{size_download}');
    return [toProbe(to, { where: 'pod-network', words, objection: expecting(String(LARGE_BYTES)) })];
  },
};

export const clusterIp: Check = {
  id: 'cluster-ip',
  claim: "pods reach other nodes' pods through a service",
  skip: needsTwoNodes,
  trials: (from, cluster, seconds) => [throughService(next(from, cluster), seconds)],
};

export const hairpin: Check = {
  id: 'hairpin',
  claim: 'pods reach themselves through a service',
  trials: (from, _cluster, seconds) => [throughService(from, seconds)],
};

export const nodePort: Check = {
  id: 'node-port',
  claim: "a NodePort answers on every node's address",
  trials(from, cluster, seconds) {
    // In at the next node, and on from there to a pod on the one after it.
    const door = next(from, cluster);
    const backend = next(door, cluster);
    return [{ ...askName('node', `${door.address}:${backend.service?.nodePort}`, backend, seconds), to: door.name }];
  },
};

export const apiFromPods = apiService('api-from-pods', 'pod-network', 'pods');
export const apiFromHosts = apiService('api-from-hosts', 'node', 'nodes');

function apiService(id: string, where: Command['where'], senders: string): Check {
  return {
    id,
    claim: `${senders} reach the API at its service address`,
    trials(_from, { plan }, seconds) {
      // Any answer over TLS proves the path, so neither the certificate nor the status matters.
      const words = curl(`https://${plan.api.serviceAddress}/version`, seconds, '--insecure', '--output', '/dev/null');
      return [{ action: { where, words, objection: () => undefined } }];
    },
  };
}

/** Going round the ring makes every node a sender and a receiver, in time that grows with the nodes and not their pairs. */
export function next(node: NodeView, { nodes }: ClusterView): NodeView {
  return nodes[(nodes.indexOf(node) + 1) % nodes.length] ?? node;
}

function throughService(to: NodeView, seconds: number): Trial {
  return askName('pod-network', `${to.service?.address}:${PROBE_PORT}`, to, seconds);
}

/** Each probe serves its node's name, so an answer from the wrong one is no pass. */
export function askName(where: Command['where'], endpoint: string, to: NodeView, seconds: number): Trial {
  return toProbe(to, { where, words: curl(`http://${endpoint}/name`, seconds), objection: expecting(to.name) });
}

export function toProbe(to: NodeView, command: Command): Trial {
  return { to: to.name, action: to.probe && to.service ? command : unknown(`${to.name}'s probe pod is not running`) };
}

export function curl(url: string, seconds: number, ...options: string[]): string[] {
  return ['curl', '--silent', '--show-error', '--noproxy', '*', '--max-time', String(seconds), ...options, url];
}
