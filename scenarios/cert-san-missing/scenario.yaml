title: The API's certificate is valid for other addresses
causes: [cert-san-missing]
needs: [one-endpoint]
post: |
  I deleted the API server's certificate and created a new one with kubeadm. Now kubectl says that it is valid for
  some addresses, but not for the one I have always used.
commands:
  - { run: kubectl get nodes 2>&1 | tail -n 1, shows: "certificate is valid for .*, not $API_ADDRESS" }
goal:
  claim: kubectl works on cp1
  run: as_user 'kubectl get nodes'
hints:
  - Where did kubeadm get the addresses that are in the certificate?
  - Run `openssl x509 -in /etc/kubernetes/pki/apiserver.crt -noout -ext subjectAltName`.
  - Move apiserver.crt and its key to another folder. Run `sudo kubeadm init phase certs apiserver --config /etc/lab/kubeadm.yaml`. Then restart the API server.
