import { KUBELET_CONFIG } from '../../facts/view/kubelet.js';
import { fromStuckPod, type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

const CONTAINERD_CONFIG = '/etc/containerd/config.toml';
const MESSAGE = /expected cgroupsPath to be of format|is different from docker cgroup driver/;

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.joined, (machine) => {
    // A kubelet takes its driver from containerd 2, whatever its own setting says.
    const isAsked = !/ v?1\.\d+\.\d/.test(machine.read('containerd-version'));
    if (isAsked || !machine.has(CONTAINERD_CONFIG) || !machine.servesCri) return undefined;
    const config = machine.read(CONTAINERD_CONFIG);
    const setting = machine.kubelet.setting('cgroup-driver', 'cgroupDriver');
    // The default may not apply: a file that was not read may have the setting.
    const isUnread = !(setting || machine.has(KUBELET_CONFIG)) || /imports\s*=\s*\[(?!\s*\])/.test(config);
    const kubelet = setting ?? 'cgroupfs';
    const runtime = /SystemdCgroup\s*=\s*true/.test(config) ? 'systemd' : 'cgroupfs';
    if (kubelet === runtime) return undefined;
    return {
      // On cgroup v1, containers that systemd does not know of are left alone.
      confidence:
        !isUnread && (runtime === 'systemd' || machine.read('cgroups') === 'cgroup2fs') ? 'certain' : 'possible',
      evidence: [
        machine.saw(KUBELET_CONFIG, `the kubelet's cgroup driver is ${kubelet}`),
        machine.saw(CONTAINERD_CONFIG, `containerd's cgroup driver is ${runtime}`),
        ...machine.quote('journal kubelet', MESSAGE),
      ],
      fix: fix({ node: machine.name, containerdDriver: runtime, hasSetting: config.includes('SystemdCgroup') }),
    };
  }) ?? fromStuckPod(cluster, MESSAGE);
