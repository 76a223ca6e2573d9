description: One control plane and two workers, joined by the built-in VXLAN network
cni: vxlan
workers: 2
