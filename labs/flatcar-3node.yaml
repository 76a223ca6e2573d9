description: Three Flatcar VMs with flannel, set up by Ignition
os: flatcar
cni: flannel
workers: 2
