title: Outside names fail, although the correct resolver is in the list
causes: [too-many-nameservers]
post: |
  Service names resolve and outside names do not. I have kept my old offices' resolvers in the list and added
  the right one, $RESOLVER, at the end. There is a warning about a limit, but everybody says to ignore it.
commands:
  - { run: grep nameserver /etc/lab/resolv.conf }
  - {
      run: kubectl -n lab-check exec daemonset/probe-cp1 -- nslookup -type=a -timeout=2 example.com.,
      shows: SERVFAIL|timed out,
    }
  - { run: kubectl -n kube-system describe pods -l k8s-app=kube-dns | grep -m 1 DNSConfigForming, shows: limits }
  - { run: kubectl -n lab-check exec daemonset/probe-cp1 -- nslookup -type=a -timeout=2 example.com. $RESOLVER }
goal:
  claim: pods resolve outside names
  run: outside_names_resolve cp1
hints:
  - Read the complete warning. Which servers does it say are applied?
  - According to its log, which servers does CoreDNS query?
  - Keep at most three nameservers in /etc/lab/resolv.conf on every node, including $RESOLVER. Then delete the CoreDNS pods.
