title: Pods on one node reach nothing beyond it
causes: [ip-forward-off]
needs: [worker]
post: |
  Since we hardened $TARGET, its pods reach nothing on other nodes. The node itself reaches everything, and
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
  - A pod's packet comes in on one of the node's NICs and must leave by another.
  - Switch it on with sysctl, and look again. Then run `grep -r ip_forward /etc/sysctl.d`.
  - Remove the line from /etc/sysctl.d/99-zz-hardening.conf, which hardening.service keeps applying, and switch it on.
