title: CoreDNS is in CrashLoopBackOff, with two warning events
causes: [coredns-loop, too-many-nameservers]
story: 5
post: |
  Both CoreDNS pods are in CrashLoopBackOff. describe shows warnings about taints and about a nameserver limit.
  Which one is the cause? Someone told me to just forward to 8.8.8.8. Does that have disadvantages?
commands:
  - { run: kubectl -n kube-system get pods -l k8s-app=kube-dns, shows: CrashLoopBackOff }
  - run: kubectl -n kube-system describe pods -l k8s-app=kube-dns | grep Warning | sort -uk2,2
    shows: FailedScheduling[\s\S]*DNSConfigForming|DNSConfigForming[\s\S]*FailedScheduling
  - { run: kubectl -n kube-system logs -l k8s-app=kube-dns --tail 1, shows: plugin/loop }
goal:
  claim: CoreDNS is ready and resolves outside names
  run: |
    coredns_is_ready
    outside_names_resolve cp1
hints:
  - A pod that crashes is already scheduled, and a warning does not stop it. What does the program's own log say?
  - CoreDNS forwards to the servers in its /etc/resolv.conf. Where does that file come from, and what is 127.0.0.53 inside a pod?
  - Set `resolvConf` in /var/lib/kubelet/config.yaml to a file with a real resolver, on every node. Restart the kubelet, then CoreDNS.
