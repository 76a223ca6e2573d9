title: kubectl does not trust the API after a second kubeadm init
causes: [kubeconfig-stale]
simulated: There was no earlier cluster. The user's kubeconfig gets a CA such as an earlier cluster would have.
post: |
  I ran kubeadm reset and kubeadm init again, with no errors. Now kubectl says that the certificate is signed
  by an unknown authority, called "kubernetes".
commands:
  - { run: kubectl get nodes 2>&1 | tail -n 1, shows: unknown authority }
goal:
  claim: kubectl works for the user $LAB_USER on cp1
  run: as_user 'bash -lic "kubectl get nodes"'
hints:
  - Does `sudo kubectl --kubeconfig /etc/kubernetes/admin.conf get nodes` work?
  - What does `kubeadm reset` leave in your home folder?
  - Copy /etc/kubernetes/admin.conf over ~/.kube/config.
