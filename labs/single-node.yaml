description: One control plane that also runs your pods, for a small laptop
cni: flannel
workers: 0
