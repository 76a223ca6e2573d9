title: A cloned worker cannot join
causes: [duplicate-node-identity]
needs: [worker]
simulated: Nothing is cloned. The node leaves the cluster and gets another node's hostname.
post: |
  I cloned the VM $PEER to get $TARGET, and gave the clone its own address. kubeadm join says that the
  node already exists, but it is not in the list.
commands:
  - {
      on: target,
      run: sudo systemctl stop kubelet; sudo kubeadm reset -f >/dev/null 2>&1; sudo ./join.sh 2>&1 | grep error,
      shows: already exists in the cluster,
    }
  - { run: kubectl get nodes }
goal:
  claim: $TARGET has joined and is Ready
  run: node_is_ready "$TARGET"
hints:
  - Which name does the error give?
  - A Node's name is its hostname. Run `hostname` on $TARGET. Do not delete the Node, even if kubeadm suggests that.
  - Run `sudo hostnamectl set-hostname $TARGET`, `sudo systemctl stop kubelet`, `sudo kubeadm reset`, and ~/join.sh again.
