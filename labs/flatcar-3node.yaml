description: Three Flatcar VMs set up by Ignition, joined by flannel
os: flatcar
cni: flannel
workers: 2
