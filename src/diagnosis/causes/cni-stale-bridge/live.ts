import { Range } from '../../../util/range.js';
import { inRange } from '../../facts/view/addresses.js';
import { cniConfigs } from '../../facts/view/cni.js';
import { fromStuckPod, type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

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
        machine.saw('ip address', `cni0 has ${addresses.join(', ')}, but the node's pod range is ${subnet}`),
        ...cluster.quoteWarning(MESSAGE),
      ],
      fix: fix({ node: machine.name, admin: cluster.admin, name: machine.nodeName }),
    };
  }) ?? fromStuckPod(cluster, MESSAGE);
