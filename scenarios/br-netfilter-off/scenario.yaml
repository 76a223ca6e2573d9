title: A service works from other nodes, but not from its own node
causes: [br-netfilter-off]
cnis: [flannel, vxlan]
needs: [worker]
post: |
  Pods on $PEER can reach my service. From a pod on $TARGET, where the service's pod runs, it times out. The same
  client can reach that pod's own address.
commands:
  - { run: kubectl get pods -l run=web -o wide, shows: Running }
  - {
      run: "kubectl -n lab-check exec daemonset/probe-$PEER -- wget -q -T 2 -O - $(kubectl get service web -o jsonpath={.spec.clusterIP}):8080",
      shows: ^web,
    }
  - {
      run: "kubectl -n lab-check exec daemonset/probe-$TARGET -- wget -q -T 2 -O - $(kubectl get service web -o jsonpath={.spec.clusterIP}):8080",
      shows: timed out,
    }
  - { on: target, run: sysctl net.bridge.bridge-nf-call-iptables }
goal:
  claim: a pod on $TARGET reaches the service web, whose pod is on $TARGET too
  run: |
    [ "$(ask get pod web -o jsonpath={.spec.nodeName})" = "$TARGET" ] || { echo "web is not on $TARGET"; exit 1; }
    fetches "$TARGET" "http://$(ask get service web -o jsonpath={.spec.clusterIP}):8080"
hints:
  - The node changes the request's destination. It must change the reply's source back. Which path does the reply take?
  - Watch `sudo tcpdump -ni cni0 port 8080` on $TARGET, and run `sysctl net.bridge` there.
  - Set net.bridge.bridge-nf-call-iptables to 1, now and in /etc/sysctl.d.
