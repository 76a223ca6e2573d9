title: Service names resolve, but outside names time out
causes: [dns-upstream-unreachable]
post: |
  Pods find each other by name, but cannot resolve anything on the internet. CoreDNS is Running, and its log
  is full of errors. The nodes themselves do not have this problem.
commands:
  - {
      run: kubectl -n lab-check exec daemonset/probe-cp1 -- nslookup -type=a kubernetes.default.svc.cluster.local,
      shows: "Address: $API_SERVICE",
    }
  - {
      run: kubectl -n lab-check exec daemonset/probe-cp1 -- nslookup -type=a -timeout=2 example.com.,
      shows: SERVFAIL|timed out,
    }
  - { run: kubectl -n kube-system logs -l k8s-app=kube-dns --tail 2, shows: "$SPARE_ADDRESS:53" }
goal:
  claim: pods resolve outside names
  run: outside_names_resolve cp1
hints:
  - CoreDNS itself answers for names inside the cluster. What does it do with other names?
  - The log shows two addresses. Does the second one answer when you query it from a node?
  - In the ConfigMap coredns, change the line back to `forward . /etc/resolv.conf`.
