description: One control plane and two workers with Calico, which also enforces NetworkPolicy
cni: calico
calico:
  encapsulation: vxlan # or ipip, or none for plain BGP
workers: 2
