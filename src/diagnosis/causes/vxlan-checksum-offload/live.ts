import { type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

// The count is since boot and of all UDP, so it is used only while service traffic fails and pods' traffic passes.
export const inCluster: LiveRule = (cluster) => {
  const isSuspect =
    (cluster.hasFailed('node-port') || cluster.hasFailed('cluster-ip')) && !cluster.hasFailed('pod-to-pod');
  return onEach(cluster.joined, (machine) => {
    const [names = [], counts = []] = machine.lines('/proc/net/snmp').map((line) => line.split(' '));
    const dropped = Number(counts[names.indexOf('InCsumErrors')]);
    const { tunnel } = machine.network;
    if (!tunnel || !(dropped > 0)) return undefined;
    return {
      confidence: isSuspect ? 'likely' : 'note',
      evidence: [machine.saw('/proc/net/snmp', `${dropped} UDP packets were dropped because of a wrong checksum`)],
      fix: fix({ tunnel: tunnel.name }),
    };
  });
};
