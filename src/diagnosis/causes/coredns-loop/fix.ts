import { KUBELET_CONFIG } from '../../facts/view/kubelet.js';
import type { Step } from '../finding.js';
import { EDIT_COREFILE, RESTART_KUBELET, restartCoreDns, step, WITH_KUBECTL } from '../steps.js';

export function fix({
  node = 'every node',
  admin = WITH_KUBECTL,
  file = '/run/systemd/resolve/resolv.conf',
  isFlag = false,
  isInCorefile = false,
} = {}): Step[] {
  const edit = isFlag
    ? `sed -i 's#--resolv-conf[= ][^ "]*#--resolv-conf=${file}#' /etc/default/kubelet /var/lib/kubelet/kubeadm-flags.env`
    : `sed -i -e '$a resolvConf: ${file}' -e '/^resolvConf:/d' ${KUBELET_CONFIG}`;
  const change = isInCorefile
    ? step(admin, 'Change the forward line back to `forward . /etc/resolv.conf`.', EDIT_COREFILE)
    : step(
        node,
        "Give the kubelet a file that lists the real name servers, such as the one below. Do not remove CoreDNS's loop plugin: that only hides the loop.",
        edit,
        RESTART_KUBELET,
      );
  return [change, restartCoreDns(admin)];
}
