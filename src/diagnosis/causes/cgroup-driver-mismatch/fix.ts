import { KUBELET_CONFIG } from '../../facts/view/kubelet.js';
import type { Step } from '../finding.js';
import { only, RESTART_KUBELET, step } from '../steps.js';

const CONFIG = '/etc/containerd/config.toml';

export function useSystemdInContainerd(node: string, hasSetting = false): Step {
  const reset = `grep -q SystemdCgroup ${CONFIG} || { cp ${CONFIG} ${CONFIG}.old; containerd config default > ${CONFIG}; }`;
  const warning =
    ' If config.toml has no SystemdCgroup, it is saved as config.toml.old and replaced by the default config.';
  return step(
    node,
    `Make containerd use the systemd cgroup driver.${hasSetting ? '' : warning}`,
    ...(hasSetting ? [] : [reset]),
    `sed -i 's/SystemdCgroup *= *false/SystemdCgroup = true/' ${CONFIG}`,
    'systemctl restart containerd kubelet',
  );
}

export function fix({ node = 'every node', containerdDriver = '', hasSetting = false } = {}): Step[] {
  const editKubelet = `sed -i 's/^cgroupDriver:.*/cgroupDriver: systemd/' ${KUBELET_CONFIG}`;
  if (containerdDriver === 'systemd')
    return [step(node, 'Make the kubelet use the systemd cgroup driver.', editKubelet, RESTART_KUBELET)];
  if (containerdDriver) return [useSystemdInContainerd(node, hasSetting)];
  const to = 'With Docker, make both use systemd. If daemon.json has other settings, add the key to that file instead.';
  const editDocker = `echo '{"exec-opts": ["native.cgroupdriver=systemd"]}' > /etc/docker/daemon.json`;
  return [
    only('containerd', useSystemdInContainerd(node)),
    only('docker', step(node, to, editDocker, editKubelet, 'systemctl restart docker kubelet')),
  ];
}
