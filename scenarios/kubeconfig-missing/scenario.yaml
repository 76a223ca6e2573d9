title: kubectl gets "connection refused" from localhost:8080
causes: [kubeconfig-missing]
post: |
  kubeadm init said that it succeeded, but kubectl is refused at localhost:8080. Nothing listens there.
  Is my API server down?
commands:
  - { run: kubectl get nodes 2>&1 | tail -n 1, shows: "localhost:8080" }
goal:
  claim: kubectl works for the user $LAB_USER on cp1
  run: as_user 'bash -lic "kubectl get nodes"'
hints:
  - The API server listens on port 6443. Why would kubectl try 8080?
  - Run `kubectl config view`.
  - Copy /etc/kubernetes/admin.conf to ~/.kube/config, and use chown to make yourself its owner.
