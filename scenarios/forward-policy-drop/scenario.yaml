title: Pods on a node with Docker cannot reach anything outside that node
causes: [forward-policy-drop]
cnis: [flannel, vxlan]
needs: [worker]
simulated: Docker is not installed. A unit sets the policy that Docker sets when it starts.
post: |
  I installed Docker on $TARGET to build images. Since then its pods cannot reach other nodes. Forwarding is turned
  on, and I never wrote a firewall rule.
commands:
  - {
      run: "kubectl -n lab-check exec daemonset/probe-$TARGET -- wget -q -T 2 -O - $PEER_POD:8080/name",
      shows: timed out,
    }
  - { on: target, run: sysctl net.ipv4.ip_forward }
  - { on: target, run: sudo iptables -S FORWARD, shows: -P FORWARD DROP }
goal:
  claim: a pod on $TARGET reaches a pod on $PEER
  run: pod_reaches_pod "$TARGET" "$PEER"
hints:
  - What happens to a packet that no rule in a chain matches?
  - Watch the first line of `sudo iptables -vnL FORWARD` on $TARGET while you test the connection.
  - Accept traffic from and to $POD_RANGE in FORWARD at every boot, or let the pod network write those rules again.
