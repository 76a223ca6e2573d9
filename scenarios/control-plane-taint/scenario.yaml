title: Every pod stays Pending on a cluster of one node
causes: [control-plane-taint]
needs: [single-node]
post: |
  My one node is Ready and all of kube-system is Running, but my own deployment stays Pending.
commands:
  - { run: kubectl get nodes }
  - { run: kubectl get pods -l app=lab-first-app, shows: Pending }
  - run: kubectl describe pods -l app=lab-first-app | grep Warning | sort -uk2,2
    shows: untolerated taint
goal:
  claim: the pods of the deployment lab-first-app are ready
  run: are_ready pods --selector app=lab-first-app
hints:
  - The scheduler reports why it rejected each node.
  - Run `kubectl describe node cp1 | grep Taints`. Why can CoreDNS still run there?
  - Run `kubectl taint nodes cp1 node-role.kubernetes.io/control-plane-`, or give the pods a toleration.
