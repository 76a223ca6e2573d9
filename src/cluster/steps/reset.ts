import { CNIS } from '../../config/cni/index.js';
import type { StepContext } from './step.js';

const RESET_SECONDS = 300;

// kubeadm empties etcd's folder first and stops the kubelet later, so pods that are just starting can write to it again.
export const KUBEADM_RESET = `systemctl stop kubelet
kubeadm reset --force
rm -rf /var/lib/etcd/*`;

/** kubeadm cannot resume, and an interrupted kubeadm may still be running. */
export async function resetNode({ plan, remote }: StepContext): Promise<void> {
  const { service, readyFile } = CNIS[plan.cni];
  const script = [
    'pkill -x kubeadm || true',
    KUBEADM_RESET,
    // The node may get another part of the pod range this time.
    ...(service ? [`systemctl stop ${service.name}`] : []),
    `rm -rf /etc/cni/net.d/* /run/cni/networks /var/lib/cni ${readyFile ?? ''}`,
    'ip link delete cni0 || true',
  ];
  await remote.run(script.join('\n'), { seconds: RESET_SECONDS });
}
