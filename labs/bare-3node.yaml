description: Three prepared machines where kubeadm has not run yet, for exam practice
bare: true
cni: flannel
