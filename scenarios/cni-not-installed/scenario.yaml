title: CoreDNS stays Pending after kubeadm init (part 1)
causes: [cni-not-installed]
story: 3
act: 1
post: |
  kubeadm init and join finished without an error, but the nodes are NotReady and CoreDNS has been Pending
  for a long time. Everything else in kube-system is Running.
commands:
  - { run: kubectl get nodes, shows: NotReady }
  - { run: kubectl get pods -A | grep -v lab-check, shows: "coredns.*Pending" }
  - { run: kubectl describe node $TARGET | grep KubeletNotReady, shows: cni plugin not initialized }
goal:
  claim: CoreDNS is ready
  run: coredns_is_ready
hints:
  - Pending means that the pod cannot be scheduled on any node. Why does `kubectl describe node $TARGET` show NotReady?
  - The pods that are running use the node's own network. What is in /etc/cni/net.d?
  - Install the pod network with `kubectl apply -f /etc/lab/cni.yaml`. For vxlan, also enable and start lab-vxlan.service on each node.
