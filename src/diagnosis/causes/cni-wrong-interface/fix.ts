import { RESTART_FLANNEL, VXLAN_CONF } from '../../facts/view/cni.js';
import type { Step } from '../finding.js';
import { only, RESTART_VXLAN, step, WITH_KUBECTL } from '../steps.js';

export function fix({
  vxlanNode = '',
  admin = WITH_KUBECTL,
  nic = '<cluster-nic>',
  range = '<node-range>',
  namespace = 'kube-flannel',
} = {}): Step[] {
  if (vxlanNode)
    return [
      step(
        vxlanNode,
        'Move the tunnel to the NIC of the cluster network.',
        `sed -i 's/^IFACE=.*/IFACE=${nic}/' ${VXLAN_CONF}`,
        RESTART_VXLAN,
      ),
    ];
  // Removes every --iface, also one whose value is the next argument. All other arguments stay.
  const edit = `sed -E '/^ *- --?iface=/d; /^ *- --?iface$/{N;d;}; s/^( *- )--?kube-subnet-mgr.*/&\\n\\1--iface=${nic}/'`;
  return [
    only(
      'flannel',
      step(
        admin,
        'With flannel, set --iface to the NIC of the cluster network.',
        `kubectl -n ${namespace} get daemonset kube-flannel-ds -o yaml | ${edit} | kubectl replace -f -`,
        RESTART_FLANNEL,
      ),
    ),
    only(
      'calico',
      step(
        admin,
        'With Calico, set the range of the cluster network. If you use its operator, set nodeAddressAutodetectionV4 in the Installation instead.',
        `kubectl -n kube-system set env daemonset/calico-node -c calico-node IP_AUTODETECTION_METHOD=cidr=${range}`,
      ),
    ),
  ];
}
