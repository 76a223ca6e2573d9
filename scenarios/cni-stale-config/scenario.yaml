title: Pods fail with an error from a pod network that was removed
causes: [cni-stale-config]
cnis: [flannel, vxlan]
needs: [worker]
post: |
  I stopped using Calico, ran kubeadm reset, and set up the cluster with another pod network. Pods on $TARGET still
  fail with an error about calico, and there is no Calico in this cluster.
commands:
  - run: kubectl describe pod hello | grep Warning | sort -uk2,2
    shows: calico
  - { run: kubectl get daemonsets -A | grep -v lab-check }
  - { on: target, run: sudo ls /etc/cni/net.d }
goal:
  claim: a new pod starts on $TARGET
  run: starts_pod "$TARGET"
hints:
  - The runtime does not ask the cluster which pod network to use.
  - If /etc/cni/net.d has several files, which one is used?
  - Delete 10-calico.conflist on $TARGET.
