title: Pods on one node cannot reach anything outside that node
causes: [ip-forward-off]
needs: [worker]
post: |
  Since we hardened $TARGET, its pods cannot reach anything on other nodes. The node itself reaches everything, and
  its firewall is empty.
commands:
  - {
      run: "kubectl -n lab-check exec daemonset/probe-$TARGET -- wget -q -T 2 -O - $PEER_POD:8080/name",
      shows: timed out|No route,
    }
  - { on: target, run: "curl -sS --max-time 2 $PEER_POD:8080/name", shows: ^$PEER }
  - { on: target, run: sysctl net.ipv4.ip_forward, shows: = 0 }
goal:
  claim: a pod on $TARGET reaches a pod on $PEER
  run: pod_reaches_pod "$TARGET" "$PEER"
hints:
  - A pod's packet arrives on one of the node's NICs, and must leave through another.
  - Turn the setting on with sysctl, and check it again. Then run `grep -r ip_forward /etc/sysctl.d`.
  - hardening.service keeps applying /etc/sysctl.d/99-zz-hardening.conf. Remove the line from that file, and turn forwarding on.
