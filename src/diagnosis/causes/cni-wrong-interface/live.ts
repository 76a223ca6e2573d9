import { AGENT_POD } from '../../facts/names.js';
import { type Cluster, isReporting } from '../../facts/view/cluster.js';
import { RESTART_FLANNEL, runsFlannel, runsVxlan, VXLAN_CONF } from '../../facts/view/cni.js';
import { groupBy } from '../../facts/view/group.js';
import type { Machine } from '../../facts/view/machine.js';
import type { Step } from '../finding.js';
import { fromApi, type LiveRule, onEach } from '../live-rule.js';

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
    // Where traffic arrives and the add-on is well, an earlier add-on left the address on the Node.
    if ((answers && areAgentsReady) || !(isShared || isCutOff)) return undefined;
    return {
      confidence: isShared ? 'certain' : 'likely',
      evidence: [
        fromApi(
          `${name}'s tunnel uses ${address}${isShared ? ', which other nodes have too' : ''}` +
            (own ? `; it is reached at ${own.address}, on ${own.nic.name}` : ''),
        ),
        ...(machine && runsVxlan(machine) ? machine.quote('journal lab-vxlan', CHOICE) : []),
        ...cluster.quoteLog(AGENT_POD, CHOICE, machine?.name ?? name),
      ],
      fix: machine && fixOn(machine, cluster),
    };
  });
};

function fixOn(machine: Machine, cluster: Cluster): Step[] | undefined {
  const nic = cluster.linkOf(machine)?.nic.name ?? '<cluster-nic>';
  const to = 'Put the tunnel on the NIC that the nodes share.';
  if (runsVxlan(machine)) {
    return [
      {
        on: machine.name,
        to,
        run: [`sed -i 's/^IFACE=.*/IFACE=${nic}/' ${VXLAN_CONF}`, 'systemctl restart lab-vxlan'],
      },
    ];
  }
  if (cluster.pods(/^calico-node/).some(({ namespace }) => namespace === 'kube-system')) {
    const method = `IP_AUTODETECTION_METHOD=cidr=${cluster.linkOf(machine)?.range ?? '<node-range>'}`;
    return [
      { on: cluster.admin, to, run: [`kubectl -n kube-system set env daemonset/calico-node -c calico-node ${method}`] },
    ];
  }
  if (!runsFlannel(cluster)) return undefined;
  const args = JSON.stringify(['--kube-subnet-mgr', '--ip-masq', `--iface=${nic}`]);
  const patch = `[{"op":"replace","path":"/spec/template/spec/containers/0/args","value":${args}}]`;
  const namespace = cluster.pods(/^kube-flannel/)[0]?.namespace ?? 'kube-flannel';
  const run = [`kubectl -n ${namespace} patch daemonset kube-flannel-ds --type json -p '${patch}'`, RESTART_FLANNEL];
  return [{ on: cluster.admin, to, run }];
}
