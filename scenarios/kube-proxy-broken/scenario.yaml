title: The API's service address times out, but its node address works (first cause)
causes: [kube-proxy-broken, cni-wrong-interface]
cnis: [flannel, vxlan]
story: 1
needs: [worker, same-nat-address, iptables-proxy]
post: |
  Vagrant VMs with two NICs each. Every request to the API at $API_SERVICE:443 gets an i/o timeout, but
  $API_ADDRESS:6443 answers from the same node. The network agent's log mentions $NAT_ADDRESS. Do I have to give
  $SERVICE_RANGE a flannel subnet as well?
commands:
  - { on: target, run: "curl -sSk --max-time 2 https://$API_SERVICE/livez", shows: "[Tt]ime" }
  - { on: target, run: "curl -sSk --max-time 2 https://$API_ADDRESS:6443/livez", shows: ^ok }
  - { on: target, with: vxlan, run: "sudo journalctl -u lab-vxlan -g Using -n 1", shows: "address $NAT_ADDRESS" }
  - on: target
    with: flannel
    run: sudo sh -c 'grep -h SubnetManager /var/log/pods/kube-flannel_*/kube-flannel/*.log | tail -n 1'
    shows: "dial tcp $API_SERVICE:443: i/o timeout"
  - { run: kubectl -n kube-system logs daemonset/kube-proxy --tail 3, shows: "127.0.0.1:8080" }
goal:
  claim: $TARGET reaches the API at its service address
  on: target
  run: reaches_api "$API_SERVICE"
hints:
  - No NIC has the address $API_SERVICE. What makes it work on a healthy node?
  - On $TARGET, `sudo iptables-save | grep $API_SERVICE` prints nothing. Read the log of the program that writes those rules.
  - kube-proxy's ConfigMap has the wrong server address. Fix it and delete the kube-proxy pods. Then check which NIC the tunnel uses.
