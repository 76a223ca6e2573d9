import { Range } from '../../../util/range.js';
import { inRange } from '../../facts/view/addresses.js';
import { cniConfigs } from '../../facts/view/cni.js';
import { fromStuckPod, type LiveRule, onEach } from '../live-rule.js';

const MESSAGE = /already has an IP address different from/;

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.joined, (machine) => {
    const [config] = cniConfigs(machine);
    const subnet = config?.plugins.includes('flannel')
      ? machine.find('/run/flannel/subnet.env', /^FLANNEL_SUBNET=(\S+)/m)
      : config?.subnet;
    const addresses = machine.network.bridge?.addresses.map(({ address }) => address) ?? [];
    if (!Range.parse(subnet ?? '') || addresses.length === 0 || addresses.some((address) => inRange(address, subnet)))
      return undefined;
    return {
      confidence: 'certain',
      evidence: [
        machine.saw('ip address', `cni0 has ${addresses.join(', ')}, and the node's pods are to be in ${subnet}`),
        ...cluster.quoteWarning(MESSAGE),
      ],
      fix: [
        { on: machine.name, to: 'Delete the bridge, which the next pod makes anew.', run: ['ip link delete cni0'] },
        {
          on: cluster.admin,
          to: 'Replace the pods that hung on the old one.',
          run: [`kubectl delete pods --all-namespaces --field-selector spec.nodeName=${machine.nodeName}`],
        },
      ],
    };
  }) ?? fromStuckPod(cluster, MESSAGE);
