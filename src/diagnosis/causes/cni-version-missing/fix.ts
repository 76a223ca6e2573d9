import { RESTART_FLANNEL } from '../../facts/view/cni.js';
import type { Step } from '../finding.js';
import { AFFECTED_NODE, RESTART_VXLAN, step, WITH_KUBECTL } from '../steps.js';

export function fix({ node = AFFECTED_NODE, admin = WITH_KUBECTL, isVxlan = false, file = '' } = {}): Step[] {
  const edit = (target: string): string =>
    `sed -i -E '/"cniVersion"/d; s/^\\{$/{\\n  "cniVersion": "0.3.1",/' ${target}`;
  const to = 'Set "cniVersion": "0.3.1"';
  if (isVxlan)
    return [step(node, `${to} in the script that writes the config.`, edit('/opt/lab/lab-vxlan'), RESTART_VXLAN)];
  if (file) return [step(node, `${to} in the config. If a program writes this file, change it there too.`, edit(file))];
  const where = 'next to "name" in cni-conf.json, and restart flannel. Old manifests use the namespace kube-system.';
  return [step(admin, `${to} ${where}`, 'kubectl -n kube-flannel edit configmap kube-flannel-cfg', RESTART_FLANNEL)];
}
