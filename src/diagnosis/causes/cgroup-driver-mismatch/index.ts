import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 60,
  title: 'The kubelet and the container runtime use different cgroup drivers',
  chain: [
    'One of them has systemd manage cgroups, and the other writes to them directly.',
    'With Docker the kubelet refuses to start.',
    "With containerd it finds no cgroup where it expects a pod's, and restarts the pod, so the control plane comes and goes.",
  ],
  fix: [
    {
      on: 'every node',
      only: 'containerd',
      to: 'With containerd, have it use systemd, as the kubelet does.',
      run: [
        'grep -q SystemdCgroup /etc/containerd/config.toml || containerd config default > /etc/containerd/config.toml',
        "sed -i 's/SystemdCgroup = false/SystemdCgroup = true/' /etc/containerd/config.toml",
        'systemctl restart containerd kubelet',
      ],
    },
    {
      on: 'every node',
      only: 'docker',
      to: 'With Docker, have both use systemd. If daemon.json has other settings, add the key to them instead.',
      run: [
        'echo \'{"exec-opts": ["native.cgroupdriver=systemd"]}\' > /etc/docker/daemon.json',
        "sed -i 's/cgroupDriver: cgroupfs/cgroupDriver: systemd/' /var/lib/kubelet/config.yaml",
        'systemctl restart docker kubelet',
      ],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'grep cgroupDriver /var/lib/kubelet/config.yaml; containerd config dump | grep SystemdCgroup',
    expect: 'The kubelet has systemd, and SystemdCgroup is false or absent.',
  },
  inCluster,
  inPost,
  prior: {
    fits: { controlPlaneRestarts: 7, kubeletDown: 4, apiRefuses: 2, initTimesOut: 3, joinedNodeAbsent: 1.5 },
    clues: { containerd: 1.5 },
    inWords: /(?:docker|containerd|kubelet).{0,30}cgroupfs.{0,60}(?:kubelet|docker|containerd).{0,30}systemd/i,
  },
};
