import { isIPv4 } from 'node:net';
import { shellQuote } from '../../../util/text.js';
import type { Cluster } from '../../facts/view/cluster.js';
import { restartAgent, runsFlannel, runsVxlan } from '../../facts/view/cni.js';
import type { Machine } from '../../facts/view/machine.js';
import type { RuleMatch } from '../finding.js';
import { type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.joined, (machine) => ofClusterNic(machine, cluster) ?? ofTunnel(machine, cluster));

function ofClusterNic(machine: Machine, cluster: Cluster): RuleMatch | undefined {
  const { network } = machine;
  const address =
    machine.etcdAddress ?? machine.kubelet.flag('node-ip')?.split(',')[0] ?? cluster.nodeOf(machine)?.address;
  if (!address || network.isOnNetworkOf(address)) return undefined;
  const proven = network.downNicOf(address);
  const nic = proven ?? network.downNics[0];
  if (!nic || (!proven && !isIPv4(address))) return undefined;
  return {
    // Without proof, it may be a spare interface.
    confidence: proven ? 'certain' : 'possible',
    evidence: [
      machine.saw('ip link', `${nic.name} ${nic.state === 'down' ? 'is set down' : 'has no carrier'}`),
      machine.saw('ip address', `no interface that is up has the node's address ${address}`),
    ],
    fix: nic.state === 'down' ? fix({ node: machine.name, nic: shellQuote(nic.name) }) : undefined,
  };
}

function ofTunnel(machine: Machine, cluster: Cluster): RuleMatch | undefined {
  const { tunnel } = machine.network;
  if (tunnel?.state !== 'down' || !(runsVxlan(machine) || runsFlannel(cluster))) return undefined;
  return {
    confidence: cluster.hasFailed('pod-to-pod') ? 'certain' : 'likely',
    evidence: [machine.saw('ip link', `the tunnel ${tunnel.name} is set down`)],
    fix: fix({
      node: machine.name,
      nic: shellQuote(tunnel.name),
      restart: restartAgent(machine),
      restartOn: runsVxlan(machine) ? machine.name : cluster.admin,
    }),
  };
}
