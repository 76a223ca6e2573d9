import { RESTART_FLANNEL, VXLAN_CONF } from '../../facts/view/cni.js';
import type { Step } from '../finding.js';
import { RESTART_VXLAN, step, WITH_KUBECTL } from '../steps.js';

export function fix({
  vxlanNode = '',
  admin = WITH_KUBECTL,
  namespace = 'kube-flannel',
  wrong = '<cni-range>',
  right = '<pod-range>',
} = {}): Step[] {
  const to = "Give the pod network kubeadm's pod range.";
  if (vxlanNode)
    return [step(vxlanNode, to, `sed -i 's#^POD_NETWORK=.*#POD_NETWORK=${right}#' ${VXLAN_CONF}`, RESTART_VXLAN)];
  const edit = `kubectl -n ${namespace} get configmap kube-flannel-cfg -o yaml | sed 's#${wrong}#${right}#' | kubectl replace -f -`;
  return [
    step(
      admin,
      `${to} These commands are for flannel. With Calico, the IP pool's cidr must be inside ${right}.`,
      edit,
      RESTART_FLANNEL,
    ),
  ];
}
