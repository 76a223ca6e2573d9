title: A kubelet behind a company proxy cannot reach the API
causes: [proxy-intercepts-cluster-traffic]
needs: [worker]
simulated: There is no proxy. The variables point to a closed port, so the error is "connection refused" and not a proxy's "Forbidden".
post: |
  We need a proxy to pull images, so I set one on $TARGET, with our own addresses in NO_PROXY. Now nothing
  starts there, although curl reaches the API from that node.
commands:
  - { on: target, run: sudo journalctl -u kubelet -g proxyconnect -n 1 --since -20s, shows: proxyconnect }
  - { on: target, run: systemctl show kubelet -p Environment }
goal:
  claim: a new pod starts on $TARGET
  run: starts_pod "$TARGET"
hints:
  - The error names an address that is not the API server's.
  - Your shell and the kubelet have different environment variables. How does a Go program read NO_PROXY?
  - Write $NODE_RANGE into NO_PROXY in /etc/systemd/system/kubelet.service.d/proxy.conf, reload systemd and restart the kubelet.
