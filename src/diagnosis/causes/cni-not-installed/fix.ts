import type { Step } from '../finding.js';
import { step, WITH_KUBECTL } from '../steps.js';

export function fix({ on = '', restart = '' } = {}): Step[] {
  if (restart) return [step(on, 'Restart the pod network. It writes its config when it starts.', restart)];
  if (on) return [step(on, 'Start the pod network.', 'systemctl enable --now lab-vxlan')];
  const to =
    'Install a pod network, for example flannel. Its manifest expects the pod range 10.244.0.0/16. On VMs with a NAT NIC, it also needs --iface.';
  return [
    step(
      WITH_KUBECTL,
      to,
      'kubectl apply -f https://github.com/flannel-io/flannel/releases/latest/download/kube-flannel.yml',
    ),
  ];
}
