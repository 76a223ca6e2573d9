title: One node's pods are unreachable, although the nodes reach each other
causes: [firewall-blocks-overlay]
needs: [worker, tunnel]
post: |
  I put a firewall on $TARGET and opened all the ports in kubeadm's documentation. The node is Ready and
  answers ping, but its pods and those on other nodes cannot reach each other.
commands:
  - {
      run: "kubectl -n lab-check exec daemonset/probe-$TARGET -- wget -q -T 2 -O - $PEER_POD:8080/name",
      shows: timed out,
    }
  - { on: peer, run: ping -q -c 1 $TARGET_ADDRESS, shows: " 0% packet loss" }
  - { on: target, run: sudo iptables -S | grep -v KUBE }
goal:
  claim: a pod on $TARGET reaches a pod on $PEER
  run: pod_reaches_pod "$TARGET" "$PEER"
hints:
  - Between nodes, a pod's packet travels inside another packet. What does the outer packet look like?
  - Run `sudo tcpdump -ni any udp` on $TARGET while you test the connection, and then `sudo iptables -vnL INPUT`.
  - Allow the tunnel's incoming UDP port (8472, or Calico's 4789), now and in host-firewall.service.
