description: One control plane and two workers, joined by flannel
cni: flannel
workers: 2
