title: Workers get "no route to host" from a control plane that answers ping
causes: [firewall-blocks-api]
needs: [worker, one-endpoint]
post: |
  The workers cannot connect to $API_ADDRESS:6443. It says "no route to host", but ping works and the routes
  look right. On the control plane itself, kubectl is fine.
commands:
  - {
      on: target,
      run: "curl -vk --max-time 2 https://$API_ADDRESS:6443/livez 2>&1 | grep -m 1 failed",
      shows: No route to host,
    }
  - { on: target, run: ping -q -c 1 $API_ADDRESS, shows: " 0% packet loss" }
goal:
  claim: $TARGET reaches the API server
  on: target
  run: reaches_api "$API_ADDRESS:6443"
hints:
  - With a missing route, ping would fail too. What else can cause "no route to host"?
  - Run `sudo tcpdump -ni any icmp` on $TARGET while you curl, and then `sudo iptables -S INPUT` on cp1.
  - Allow incoming TCP port 6443 on cp1, now and in api-firewall.service.
