title: All pods are Running, but pods on different nodes cannot connect
causes: [cni-wrong-interface]
cnis: [flannel, vxlan]
story: 2
needs: [worker, same-nat-address]
post: |
  Every node is Ready and every pod is Running. Pods on the same node can talk to each other, but a pod on $TARGET
  cannot reach one on $PEER. I see no error anywhere. Where do I look for logs?
commands:
  - { run: kubectl get nodes -o wide }
  - {
      run: "kubectl -n lab-check exec daemonset/probe-$TARGET -- wget -q -T 2 -O - $TARGET_POD:8080/name",
      shows: ^$TARGET,
    }
  - {
      run: "kubectl -n lab-check exec daemonset/probe-$TARGET -- wget -q -T 2 -O - $PEER_POD:8080/name",
      shows: timed out|No route,
    }
  - { on: target, with: vxlan, run: "sudo journalctl -u lab-vxlan -g Using -n 1", shows: "address $NAT_ADDRESS" }
  - {
      with: flannel,
      run: "kubectl -n kube-flannel logs -l app=flannel -c kube-flannel --tail 200 | grep 'Using interface'",
      shows: "address $NAT_ADDRESS",
    }
goal:
  claim: a pod on $TARGET reaches a pod on $PEER
  run: pod_reaches_pod "$TARGET" "$PEER"
hints:
  - Traffic inside one node does not use the tunnel. Which addresses are at the two ends of the tunnel?
  - Compare `bridge fdb | grep dst` with `ip -brief address` on two nodes.
  - The agent uses the NIC of the default route. Select the other NIC, with flannel's --iface or with IFACE in /etc/lab/vxlan.conf.
