import { AGENT_POD } from '../../facts/names.js';
import { type Cluster, isReporting } from '../../facts/view/cluster.js';
import { runsFlannel, runsVxlan } from '../../facts/view/cni.js';
import { groupBy } from '../../facts/view/group.js';
import type { Machine } from '../../facts/view/machine.js';
import type { Step } from '../finding.js';
import { fromApi, type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

const CHOICE = /Using interface with name|Using autodetected IPv4 address|already using the IPv4 address/;

export const inCluster: LiveRule = (cluster) => {
  const ends = cluster.api
    ? cluster.nodes
        .filter(isReporting)
        .map((node) => ({ name: node.name, address: node.tunnelEndpoint, machine: cluster.machineOf(node) }))
    : cluster.joined.map((machine) => ({ name: machine.name, address: machine.network.tunnel?.endpoint, machine }));
  const areAgentsReady = cluster.pods(AGENT_POD).every(({ isReady }) => isReady);
  const endsAt = groupBy(ends, ({ address }) => address);

  return onEach(ends, ({ name, address, machine }) => {
    const own = machine && cluster.linkOf(machine);
    if (!address || address === own?.address) return undefined;
    const isShared = cluster.holdersOf(address).length > 1 || (endsAt.get(address)?.length ?? 0) > 1;
    const answers = cluster.answersPing(machine?.network.podGateway);
    const isCutOff = own && answers === false;
    // If traffic arrives and the pod network is healthy, an earlier one left the address on the Node.
    if ((answers && areAgentsReady) || !(isShared || isCutOff)) return undefined;
    return {
      confidence: isShared ? 'certain' : 'likely',
      evidence: [
        fromApi(
          `${name}'s tunnel uses ${address}${isShared ? ', which other nodes have too' : ''}` +
            (own ? `; its address on the cluster network is ${own.address}, on ${own.nic.name}` : ''),
        ),
        ...(machine && runsVxlan(machine) ? machine.quote('journal lab-vxlan', CHOICE) : []),
        ...cluster.quoteLog(AGENT_POD, CHOICE, machine?.name ?? name),
      ],
      fix: machine && fixOn(machine, cluster),
    };
  });
};

function fixOn(machine: Machine, cluster: Cluster): Step[] {
  const link = cluster.linkOf(machine);
  const isCalico = cluster.pods(/^calico-node/).some(({ namespace }) => namespace === 'kube-system');
  const steps = fix({
    vxlanNode: runsVxlan(machine) ? machine.name : '',
    admin: cluster.admin,
    nic: link?.nic.name,
    range: link?.range,
    namespace: cluster.pods(/^kube-flannel/)[0]?.namespace,
  });
  const used = isCalico ? 'calico' : runsFlannel(cluster) && 'flannel';
  return steps.filter(({ only }) => !only || !used || only === used);
}
