title: New pods fail because cni0 already has an address
causes: [cni-stale-bridge]
cnis: [flannel, vxlan]
needs: [worker]
simulated: There was no earlier cluster. The bridge gets an address such as an earlier cluster would leave.
post: |
  $TARGET was in another cluster before, and I joined it to this one without a reboot. No pod gets a network
  there.
commands:
  - run: kubectl describe pod hello | grep Warning | sort -uk2,2
    shows: already has an IP address different from
  - { on: target, run: ip -brief -4 address show cni0 }
goal:
  claim: a new pod starts on $TARGET
  run: starts_pod "$TARGET"
hints:
  - cni0 is the pods' gateway, so it needs the first address of the node's pod subnet.
  - Compare its address with `kubectl get node $TARGET -o jsonpath={.spec.podCIDR}`.
  - Run `sudo ip link delete cni0` on $TARGET, and recreate the pods that were connected to it. A reboot does both.
