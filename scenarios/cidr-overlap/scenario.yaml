title: With a pod range at last, pods lose DNS and the node's own network (third act)
causes: [cidr-overlap]
cnis: [flannel, vxlan]
story: 3
act: 3
needs: [same-nat-address]
post: |
  Solved it, I thought: I used 10.0.1.0/16 for the pods, and CoreDNS started. But now pods resolve no outside
  name and cannot even ping the node's gateway, $NAT_GATEWAY, which the node itself can.
commands:
  - { run: kubectl get nodes, shows: " Ready" }
  - { run: "kubectl -n kube-system get configmap kubeadm-config -o yaml | grep Subnet" }
  - { run: "kubectl get nodes -o custom-columns=NAME:.metadata.name,PODCIDR:.spec.podCIDR" }
  - { run: ip route }
  - { run: kubectl -n lab-check exec daemonset/probe-cp1 -- ping -c 1 -W 2 $NAT_GATEWAY, shows: 100% packet loss }
goal:
  claim: pods reach the node's gateway and resolve outside names
  run: |
    in_probe cp1 ping -q -c 1 -W "$(seconds 2)" "$NAT_GATEWAY"
    outside_names_resolve cp1
hints:
  - Work out the first and the last address of 10.0.1.0/16.
  - Which of a node's own addresses and routes lie in that range? Which traffic does the add-on masquerade?
  - A Node's podCIDR cannot be changed. Put another range into the files in /etc/lab, then `systemctl stop kubelet`, `kubeadm reset`, init and join.
