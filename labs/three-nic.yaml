description: Three NICs on each node. The cluster uses the third, and the second is a decoy
cni: flannel
network:
  nodes: 192.168.56.0/24
  decoy: 192.168.57.0/24
  clusterNic: 3 # or 2
