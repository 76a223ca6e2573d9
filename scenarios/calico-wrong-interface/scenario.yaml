title: calico-node says that another node is using its address
causes: [cni-wrong-interface]
cnis: [calico]
needs: [worker, same-nat-address]
post: |
  calico-node runs on one node and crashes on the others. It says that another node is already using
  $NAT_ADDRESS, but I gave every node a different address.
commands:
  - { run: kubectl -n kube-system get pods -l k8s-app=calico-node -o wide, shows: CrashLoopBackOff|Error }
  - run: kubectl -n kube-system logs -l k8s-app=calico-node -c calico-node --tail 20 | grep 'IPv4 address'
    shows: already using the IPv4 address $NAT_ADDRESS
goal:
  claim: calico-node is ready on every node, and a pod on $TARGET reaches a pod on $PEER
  run: |
    are_ready pods -n kube-system --selector k8s-app=calico-node
    pod_reaches_pod "$TARGET" "$PEER"
hints:
  - Which NIC has that address, and on which nodes?
  - Look for IP_AUTODETECTION_METHOD in the DaemonSet calico-node.
  - Set it to `cidr=$NODE_RANGE` with `kubectl -n kube-system set env daemonset/calico-node`.
