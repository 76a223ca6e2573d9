import { PROVIDER_TRAITS } from '../../../config/providers.js';
import { manifestOf } from '../../facts/view/machine.js';
import { fromApi, type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

const MANIFEST = manifestOf('kube-apiserver');

export const inCluster: LiveRule = (cluster) => {
  const endpoints = cluster.api?.endpoints ?? [];
  const leadsTo = endpoints.length > 0 ? [fromApi(`the kubernetes Service points to ${endpoints.join(', ')}`)] : [];
  if (cluster.machines.length < 2) {
    const isNat = cluster.nodes.length > 1 && endpoints.includes(PROVIDER_TRAITS.virtualbox.nat.guest ?? '');
    return isNat ? { confidence: 'possible', evidence: leadsTo } : undefined;
  }
  return onEach(cluster.controlPlanes, (machine) => {
    // Without the flag, the API server takes the address of the default route.
    const flag = machine.flagOf('kube-apiserver', 'advertise-address');
    const advertised = flag ?? machine.network.defaultLink?.address;
    if (cluster.holdersOf(advertised).length < 2) return undefined;
    return {
      confidence: 'certain',
      evidence: [
        machine.saw(MANIFEST, flag ? `--advertise-address=${flag}` : 'there is no --advertise-address'),
        machine.saw('ip address', `other nodes have the address ${advertised} too`),
        ...leadsTo,
      ],
      fix: fix({ node: machine.name, address: cluster.linkOf(machine)?.address }),
    };
  });
};
