version: 1
title: Kubernetes networking by breaking it
teacher: |
  The eight exercises take about two hours. For one period of 90 minutes, have the labs booted beforehand and
  set 1, 2, 3, 5, 6 and 8. Show each healthy state in `lab ui` first: students who have not seen it cannot tell
  what is wrong. Under libvirt every node has a NAT address of its own, so 1 and 3 use their second fault.
exercises:
  - id: two-nics
    title: One node, two addresses
    minutes: 10
    goal: |
      Each node has two NICs. One leads to the outside and holds the default route. The other leads to the rest of
      the cluster. A program that is not told which address to use follows the default route, and so picks the one
      that no other node can reach. Learn to tell the two apart, and see which one Kubernetes was given.
    try:
      - on: target
        run: ip -brief -4 address
        look: Find the NIC with $TARGET_ADDRESS. Then run this on $PEER, and compare the other NIC.
        shows: $NIC\S* +UP +$TARGET_ADDRESS/
      - on: target
        run: ip route show default
        look: This is the way out, and it is not the NIC that you have just found.
        shows: via $NAT_GATEWAY dev $NAT_NIC
      - run: kubectl get nodes -o wide
        look: INTERNAL-IP is where the API server calls each node's kubelet.
        shows: $TARGET +Ready .* $TARGET_ADDRESS
      - run: kubectl -n lab-check exec daemonset/probe-$TARGET -- cat /www/name
        look: The answer came by such a call. lab keeps one of these probe pods on every node.
        shows: ^$TARGET$
    scenario: [kubelet-wrong-node-ip, firewall-blocks-api]
    teacher: |
      Allow three minutes for the commands. Most students suspect the pod and delete it; ask who has to call whom for
      `kubectl exec`. Many then edit the kubelet's settings and forget to restart it.

  - id: out-of-the-pod
    title: How a packet gets out of its pod
    minutes: 12
    goal: |
      A pod has a network of its own, with one virtual cable to a bridge on its node. That bridge is the pod's
      gateway, so for anything beyond it the node must act as a router. Follow a packet that far.
    try:
      - run: kubectl -n lab-check exec daemonset/probe-$TARGET -- ip route
        look: Note the gateway's address.
        shows: default via
      - on: target
        run: ip -brief -4 address show cni0
        look: There it is, on the node.
        shows: cni0 +UP
      - on: target
        run: ip -brief link show master cni0
        look: One veth for each pod. Its other end is that pod's eth0.
        shows: ^veth
      - on: target
        run: sudo sysctl net.ipv4.ip_forward
        look: Without this, Linux keeps only the packets that are meant for itself.
        shows: = 1
      - on: host
        run: lab trace probe/$TARGET probe/$PEER
        look: For now, read only as far as the first route.
        shows: bridge +in cni0[\s\S]*The connection was made
    scenario: ip-forward-off
    teacher: |
      Nearly everybody finds the switch within five minutes, flips it, and calls you when it flips back. That is the
      lesson: find who sets it. Stopping that service without disabling it is caught by the reboot in the grade.

  - id: the-tunnel
    title: Between nodes, a packet inside a packet
    minutes: 15
    goal: |
      The network between the nodes knows nothing of pod addresses. So each node gets a share of the pod range, and
      wraps a packet for another share in UDP, addressed to the node that owns it. Find the three tables that do this.
    try:
      - run: kubectl get nodes -o custom-columns=NAME:.metadata.name,SHARE:.spec.podCIDR
        look: Which node owns $PEER_POD?
        shows: $PEER +[\d.]+/24
      - on: target
        run: ip route get $PEER_POD
        look: First, the route leads into the tunnel's device.
        shows: dev (vxlan0|flannel\.1)
      - on: target
        run: ip neighbour show nud permanent
        look: Second, the next hop gets a MAC address, without any ARP.
        shows: lladdr .* PERMANENT
      - on: target
        run: sudo bridge fdb show | grep dst
        look: Third, that MAC address gets a node's address, for the outer packet.
        shows: dst $PEER_ADDRESS
      - on: host
        run: lab trace probe/$TARGET probe/$PEER
        look: Compare the addresses on the tunnel's device with those on the NIC.
        shows: inside VXLAN $TARGET_ADDRESS > $PEER_ADDRESS
    scenario: [cni-wrong-interface, pod-cidr-mismatch]
    teacher: |
      The heart of the course; do not cut it short. Students look for an error and there is none, so send them back to
      the three tables. Usual slips: mending one node of three, and typing a forwarding entry that a reboot forgets.

  - id: firewalls
    title: What a firewall sees
    minutes: 10
    goal: |
      A firewall on a node meets two kinds of traffic. Packets for the node itself go through INPUT, and those that it
      routes go through FORWARD. A pod's packet from another node is first one and then the other. Work out why.
    try:
      - on: target
        run: ip -details link show type vxlan | grep -o 'dstport [0-9]*'
        look: The outer packets go to this UDP port. It is not among the ports that Kubernetes itself needs.
        shows: dstport 8472
      - on: target
        run: sudo iptables -vnL INPUT
        look: The policy in the first line decides what no rule does. The first column counts packets.
        shows: Chain INPUT \(policy ACCEPT
      - on: target
        run: sudo iptables -vnL FORWARD
        look: Unwrapped, the same packet comes by here.
        shows: KUBE-FORWARD
    scenario: firewall-blocks-overlay
    teacher: |
      A quick one. Students trust ping, which proves only ICMP. Most delete the rule and stop, and the grade's reboot
      brings it back. Some flush every table, which takes kube-proxy's rules too: `lab class reset` is for them.

  - id: services
    title: An address that nobody has
    minutes: 15
    goal: |
      No NIC anywhere has a service's address. Each node rewrites it to a pod's as the first packet passes, remembers
      that, and rewrites the answers back. So a service works only if the answer passes the same node's firewall.
    try:
      - run: kubectl -n lab-check get service probe-$PEER
        look: Its address is in $SERVICE_RANGE, a range of its own.
        shows: probe-$PEER +NodePort +\d
      - on: target
        run: sudo iptables -t nat -S | grep probe-$PEER
        look: kube-proxy wrote these. Follow them to the DNAT.
        shows: DNAT --to-destination $PEER_POD:8080
      - on: host
        run: lab trace probe/$TARGET service/probe-$PEER
        look: There is one translation on the way there, and one on the way back.
        shows: the destination \S+ became $PEER_POD:8080[\s\S]*the source $PEER_POD:8080 became
      - on: target
        run: sudo sysctl net.bridge.bridge-nf-call-iptables
        look: Between two pods of one node a packet is bridged and not routed. This shows it to the firewall all the same.
        shows: = 1
    scenario: br-netfilter-off
    teacher: |
      The hardest to see, because the request arrives and is answered. Put `lab trace probe/w1 service/web` on the
      projector and ask whom the answer is from. Restarting kube-proxy is the usual blind move.

  - id: dns
    title: Names
    minutes: 12
    goal: |
      A pod asks CoreDNS, at a service address. CoreDNS answers for the cluster's own names, and passes all others
      on to the servers in a file that the kubelet gives it. Follow that chain to its end.
    try:
      - run: kubectl -n lab-check exec daemonset/probe-$TARGET -- cat /etc/resolv.conf
        look: The search list is why a short name is enough.
        shows: nameserver $CLUSTER_DNS
      - run: kubectl -n lab-check exec daemonset/probe-$TARGET -- nslookup -type=a kubernetes.default.svc.cluster.local
        shows: $API_SERVICE
      - run: kubectl -n kube-system get configmap coredns -o jsonpath={.data.Corefile}
        look: Find the lines that begin with kubernetes, forward and loop.
        shows: forward \. /etc/resolv.conf
      - on: target
        run: sudo grep resolvConf /var/lib/kubelet/config.yaml
        look: Compare that file with the node's own /etc/resolv.conf.
        shows: "resolvConf: /"
    scenario: coredns-loop
    teacher: |
      Two loud events distract from one plain log line; ask what the program itself says. A web search tells students
      to delete the loop plugin, and the grade refuses that. It is worth five minutes to discuss why.

  - id: mtu
    title: When size matters
    minutes: 12
    goal: |
      The tunnel adds 50 bytes to every packet, so pods must send that much less than the wire carries. Where one
      link disagrees, small packets pass and large ones vanish. Measure the largest packet that gets through.
    try:
      - on: target
        run: ip -oneline link | cut -d ' ' -f 2,4,5
        look: Which devices are 50 short of the NIC?
        shows: "cni0: mtu 1450"
      - on: peer
        run: ping -c 1 -M do -s 1472 $TARGET_ADDRESS
        look: With its headers that is 1500 bytes, and it may not be split. Try one more.
        shows: " 0% packet loss"
      - on: peer
        run: ping -c 1 -M do -s 1422 $TARGET_POD
        look: The same limit, through the tunnel.
        shows: " 0% packet loss"
    scenario: mtu-mismatch
    teacher: |
      The matrix and the trace stay green, since their packets are small: a good moment to ask what a test proves.
      Students set the MTU with `ip link` and lose it at the reboot; point them to `networkctl status`.

  - id: mystery
    title: On call
    minutes: 20
    goal: |
      This time you get only the complaint, and your neighbour has another. Do not guess. First find out what still
      works: which nodes, which direction, by name or by address. Then look at the first place where it stops.
    try:
      - run: kubectl get nodes
        look: Remember how these look while all is well.
        shows: $TARGET +Ready
      - run: kubectl get pods --all-namespaces -o wide
        shows: coredns.*Running
      - on: target
        run: ls /etc/cni/net.d /opt/cni/bin
        shows: \.conflist
      - on: target
        run: systemctl is-active kubelet containerd
        shows: ^active\nactive
    mystery: [forward-policy-drop, cni-binaries-missing, cni-stale-config, cri-disabled, dns-upstream-unreachable]
    teacher: |
      `lab class report` tells you who drew what. Ask each student for the last thing that works before you give
      any help. The usual mistake is to change three things at once, and then not know which one mattered.
