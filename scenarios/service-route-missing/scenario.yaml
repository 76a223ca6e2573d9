title: The API's service address times out, but its node address works (second cause)
causes: [service-route-missing, cni-wrong-interface]
cnis: [flannel, vxlan]
story: 1
needs: [worker, same-nat-address, iptables-proxy, ipv4-only]
post: |
  Vagrant VMs with two NICs each. On the workers, every request to the API at $API_SERVICE:443 gets an i/o
  timeout, but $API_ADDRESS:6443 answers. kube-proxy runs and logs no errors. The network agent's log mentions
  $NAT_ADDRESS. Do I have to give $SERVICE_RANGE a flannel subnet as well?
commands:
  - { on: target, run: "curl -sSk --max-time 2 https://$API_SERVICE/livez", shows: "[Tt]ime" }
  - { on: target, run: "curl -sSk --max-time 2 https://$API_ADDRESS:6443/livez", shows: ^ok }
  - { on: target, with: vxlan, run: "sudo journalctl -u lab-vxlan -g Using -n 1", shows: "address $NAT_ADDRESS" }
  - on: target
    with: flannel
    run: sudo sh -c 'grep -h SubnetManager /var/log/pods/kube-flannel_*/kube-flannel/*.log | tail -n 1'
    shows: "dial tcp $API_SERVICE:443: i/o timeout"
  - { on: target, run: sudo iptables-save | grep -F $API_SERVICE/32, shows: KUBE-SVC }
  - { on: target, run: ip route get $API_SERVICE, shows: src $NAT_ADDRESS }
goal:
  claim: $TARGET reaches the API at its service address
  on: target
  run: reaches_api "$API_SERVICE"
hints:
  - kube-proxy's rule exists, so the packet is sent to the API server. Can the reply get back?
  - Run `sudo tcpdump -ni any port 6443 and host $NAT_ADDRESS` on $TARGET while you curl, and look at the source.
  - Route $SERVICE_RANGE through the cluster NIC, or set kube-proxy's clusterCIDR. Then check which NIC the tunnel uses.
