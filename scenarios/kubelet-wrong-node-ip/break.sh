## on target
sed -i 's/--node-ip=[0-9.]* *//' /var/lib/kubelet/kubeadm-flags.env
# Vagrant writes this line. Without it, the kubelet would resolve its name to the correct address.
sed -i "s/^$ADDRESS $NODE\$/127.0.1.1 $NODE/" /etc/hosts
systemctl restart kubelet
