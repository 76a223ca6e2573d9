title: With a pod range set, pods cannot reach DNS or the node's network (part 3)
causes: [cidr-overlap]
cnis: [flannel, vxlan]
story: 3
act: 3
needs: [same-nat-address]
post: |
  I thought I had solved it: I used 10.0.1.0/16 for the pods, and CoreDNS started. But now pods cannot resolve any
  outside name. They cannot even ping the node's gateway, $NAT_GATEWAY. The node itself can.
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
  - Calculate the first and the last address of 10.0.1.0/16.
  - Which of a node's own addresses and routes are in that range? Which traffic does the pod network masquerade?
  - You cannot change a Node's podCIDR. Put another range into the files in /etc/lab. Then run `systemctl stop kubelet`, `kubeadm reset`, `kubeadm init` and `kubeadm join`.
