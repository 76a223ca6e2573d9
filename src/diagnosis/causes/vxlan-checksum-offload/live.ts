import { type LiveRule, onEach } from '../live-rule.js';

// The count is since boot and of all UDP, so it is believed only while service traffic fails and pods' traffic passes.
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
      evidence: [machine.saw('/proc/net/snmp', `${dropped} UDP packets were dropped for a wrong checksum`)],
      fix: [
        {
          on: 'each node',
          to: 'Have the kernel work out the checksum.',
          run: [`ethtool -K ${tunnel.name} tx-checksum-ip-generic off`],
        },
      ],
    };
  });
};
