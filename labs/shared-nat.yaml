description: One NIC on each node, on a shared NAT network
cni: flannel
network:
  mode: shared-nat
  nodes: 10.0.2.0/24
