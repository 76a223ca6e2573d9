title: The pod network keeps failing because its range does not contain the node's subnet
causes: [pod-cidr-mismatch]
cnis: [flannel, vxlan]
needs: [worker]
post: |
  I gave kubeadm $POD_RANGE for the pods, and copied the pod network's settings from a guide with no changes. The
  pod network keeps restarting, and pods do not reach other nodes.
commands:
  - { on: target, with: vxlan, run: sudo journalctl -u lab-vxlan -g contain -n 1, shows: does not contain }
  - {
      with: flannel,
      run: kubectl -n kube-flannel logs daemonset/kube-flannel-ds -c kube-flannel --tail 4,
      shows: doesn't contain,
    }
  - {
      run: "kubectl -n lab-check exec daemonset/probe-$TARGET -- wget -q -T 2 -O - $PEER_POD:8080/name",
      shows: timed out|No route|unreachable,
    }
goal:
  claim: a pod on $TARGET reaches a pod on $PEER
  run: pod_reaches_pod "$TARGET" "$PEER"
hints:
  - The pod range is configured in two places. Which two ranges does the error name?
  - One is kubeadm's, and cannot be changed. The other is in flannel's ConfigMap, or in /etc/lab/vxlan.conf.
  - Set the pod network's range to $POD_RANGE, and restart its agent on every node.
