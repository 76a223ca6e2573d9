description: One control plane and two workers with flannel
cni: flannel
workers: 2
