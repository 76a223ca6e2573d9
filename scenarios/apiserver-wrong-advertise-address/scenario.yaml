title: Workers get "connection refused" from the API's service address
causes: [apiserver-wrong-advertise-address]
needs: [worker, same-nat-address, one-endpoint]
post: |
  kubectl works and the nodes are Ready. But on the workers, every connection to $API_SERVICE:443 is refused at
  once. On the control plane it works.
commands:
  - { on: target, run: "curl -vk --max-time 2 https://$API_SERVICE/livez 2>&1 | grep -m 1 failed", shows: refused }
  - { run: kubectl get endpointslices kubernetes, shows: "6443 +$NAT_ADDRESS " }
goal:
  claim: $TARGET reaches the API at its service address
  on: target
  run: reaches_api "$API_SERVICE"
hints:
  - If a connection is refused, the packet arrived somewhere. Where does the service `kubernetes` send it?
  - From $TARGET, which machine does that address reach? The API server writes the address there itself.
  - Set `--advertise-address=$API_ADDRESS` in /etc/kubernetes/manifests/kube-apiserver.yaml.
