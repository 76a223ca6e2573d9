title: kubectl stops working a year after the cluster was created
causes: [cert-expired]
needs: [one-endpoint]
simulated: No year passes. The API server's certificate is signed again so that it expires now.
post: |
  This cluster has run for a year without a change. Since this morning every kubectl command fails with
  an x509 error.
commands:
  - { run: kubectl get nodes 2>&1 | tail -n 1, shows: certificate has expired }
  - { run: date -u }
goal:
  claim: kubectl works on cp1
  run: as_user 'kubectl get nodes'
hints:
  - The error shows two timestamps. Is the clock wrong, or the certificate?
  - Run `sudo kubeadm certs check-expiration` on cp1.
  - Run `sudo kubeadm certs renew apiserver`. Then restart the API server.
