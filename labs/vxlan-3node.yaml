description: One control plane and two workers with the built-in VXLAN pod network
cni: vxlan
workers: 2
