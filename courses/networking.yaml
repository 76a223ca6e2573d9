version: 1
title: Kubernetes networking by breaking it
teacher: |
  The eight exercises take about two hours. For a class of 90 minutes, start the labs before the class and assign 1,
  2, 3, 5, 6 and 8. Show each healthy state in `lab ui` first, so that students can see what changes. On libvirt
  each node has its own NAT address, so 1 and 3 use their second fault.
exercises:
  - id: two-nics
    title: One node, two addresses
    minutes: 10
    goal: |
      Each node has two NICs. One connects to the outside and has the default route. The other connects to the other
      nodes. If you do not tell a program which address to use, it takes the NIC of the default route. No other node
      can reach that address. Learn which NIC is which, and see which one Kubernetes uses.
    try:
      - on: target
        run: ip -brief -4 address
        look: Find the NIC with $TARGET_ADDRESS. Then run this on $PEER, and compare the other NIC.
        shows: $NIC\S* +UP +$TARGET_ADDRESS/
      - on: target
        run: ip route show default
        look: Traffic to the outside uses this route. Its NIC is not the one that you just found.
        shows: via $NAT_GATEWAY dev $NAT_NIC
      - run: kubectl get nodes -o wide
        look: The API server connects to each node's kubelet at the INTERNAL-IP.
        shows: $TARGET +Ready .* $TARGET_ADDRESS
      - run: kubectl -n lab-check exec daemonset/probe-$TARGET -- cat /www/name
        look: This output came through the kubelet. lab runs one of these probe pods on every node.
        shows: ^$TARGET$
    scenario: [kubelet-wrong-node-ip, firewall-blocks-api]
    teacher: |
      Allow three minutes for the commands. Most students suspect the pod and delete it. Ask them which program
      connects to which for `kubectl exec`. Many then edit the kubelet's settings and forget to restart it.

  - id: out-of-the-pod
    title: How a packet leaves its pod
    minutes: 12
    goal: |
      A pod has its own network. A virtual cable (a veth pair) connects it to a bridge on its node. That bridge is
      the pod's gateway. To reach anything that is not on the bridge, the pod needs the node to act as a router.
      Follow a packet from the pod to the node.
    try:
      - run: kubectl -n lab-check exec daemonset/probe-$TARGET -- ip route
        look: Note the gateway's address.
        shows: default via
      - on: target
        run: ip -brief -4 address show cni0
        look: The node's bridge has the gateway's address.
        shows: cni0 +UP
      - on: target
        run: ip -brief link show master cni0
        look: There is one veth for each pod. Its other end is that pod's eth0.
        shows: ^veth
      - on: target
        run: sudo sysctl net.ipv4.ip_forward
        look: If this is 0, Linux drops every packet that is not addressed to the node itself.
        shows: = 1
      - on: host
        run: lab trace probe/$TARGET probe/$PEER
        look: For now, read only up to the first route.
        shows: bridge +in cni0[\s\S]*The connection was made
    scenario: ip-forward-off
    teacher: |
      Most students find the setting in five minutes and turn it on. They call you when it turns off again. The
      lesson is to find what changes it. If they stop that service but do not disable it, the reboot in the grade
      shows that.

  - id: the-tunnel
    title: Between nodes, a packet inside a packet
    minutes: 15
    goal: |
      The network between the nodes has no routes for pod addresses. Each node gets one subnet of the pod range. To
      reach another subnet, a node wraps the packet in UDP and sends it to the node that owns that subnet. Find the
      three tables that do this.
    try:
      - run: kubectl get nodes -o custom-columns=NAME:.metadata.name,SHARE:.spec.podCIDR
        look: Which node owns $PEER_POD?
        shows: $PEER +[\d.]+/24
      - on: target
        run: ip route get $PEER_POD
        look: First, the route sends the packet to the tunnel device.
        shows: dev (vxlan0|flannel\.1)
      - on: target
        run: ip neighbour show nud permanent
        look: Second, this table gives the MAC address of the next hop. No ARP is needed.
        shows: lladdr .* PERMANENT
      - on: target
        run: sudo bridge fdb show | grep dst
        look: Third, this table maps that MAC address to a node's address. The outer packet goes there.
        shows: dst $PEER_ADDRESS
      - on: host
        run: lab trace probe/$TARGET probe/$PEER
        look: Compare the addresses on the tunnel device with the addresses on the NIC.
        shows: inside VXLAN $TARGET_ADDRESS > $PEER_ADDRESS
    scenario: [cni-wrong-interface, pod-cidr-mismatch]
    teacher: |
      This is the most important exercise, so give it the full time. Students look for an error message, and there
      is none. Send them back to the three tables. There are two common mistakes. Students fix only one of the three
      nodes, or they add a forwarding entry that is lost at the next reboot.

  - id: firewalls
    title: What a firewall sees
    minutes: 10
    goal: |
      A node's firewall sees two kinds of traffic. Packets for the node itself go through the INPUT chain. Packets
      that the node routes go through the FORWARD chain. A packet from a pod on another node goes through both,
      first INPUT and then FORWARD. Find out why.
    try:
      - on: target
        run: ip -details link show type vxlan | grep -o 'dstport [0-9]*'
        look: The outer packets go to this UDP port. It is not in the list of ports that Kubernetes itself needs.
        shows: dstport 8472
      - on: target
        run: sudo iptables -vnL INPUT
        look: The policy in the first line applies when no rule matches. The first column counts packets.
        shows: Chain INPUT \(policy ACCEPT
      - on: target
        run: sudo iptables -vnL FORWARD
        look: After the node unwraps the packet, the inner packet goes through this chain.
        shows: KUBE-FORWARD
    scenario: firewall-blocks-overlay
    teacher: |
      This exercise is short. Students trust ping, but ping tests only ICMP. Most delete the rule and stop, and the
      reboot in the grade restores it. Some flush every table, which also deletes kube-proxy's rules. They can use
      `lab class reset`.

  - id: services
    title: A service address is on no NIC
    minutes: 15
    goal: |
      No NIC has a service's address. When the first packet passes, the node changes its destination to a pod's
      address. The node remembers this, and changes the source of each reply back. So a service works only if the
      reply passes the firewall of the same node.
    try:
      - run: kubectl -n lab-check get service probe-$PEER
        look: Its address is in $SERVICE_RANGE, a separate range for services.
        shows: probe-$PEER +NodePort +\d
      - on: target
        run: sudo iptables -t nat -S | grep probe-$PEER
        look: kube-proxy wrote these rules. Follow them to the DNAT rule.
        shows: DNAT --to-destination $PEER_POD:8080
      - on: host
        run: lab trace probe/$TARGET service/probe-$PEER
        look: One address is translated in the request, and one in the reply.
        shows: the destination \S+ became $PEER_POD:8080[\s\S]*the source $PEER_POD:8080 became
      - on: target
        run: sudo sysctl net.bridge.bridge-nf-call-iptables
        look: Packets between pods on one node are bridged, not routed. This setting sends them through the firewall too.
        shows: = 1
    scenario: br-netfilter-off
    teacher: |
      This fault is the hardest to see, because the request arrives and the pod replies. Show
      `lab trace probe/w1 service/web` on the projector, and ask which address the reply comes from. Students often
      guess, and restart kube-proxy.

  - id: dns
    title: How pods resolve names
    minutes: 12
    goal: |
      A pod sends DNS queries to CoreDNS, at a service address. CoreDNS answers for names inside the cluster. It
      forwards all other queries to the servers in a file that it gets from the kubelet. Follow a query through each
      of these steps.
    try:
      - run: kubectl -n lab-check exec daemonset/probe-$TARGET -- cat /etc/resolv.conf
        look: A short name works because of the search list.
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
      Two warning events distract students from one clear log line. Ask them what the program's own log says. A web
      search tells students to delete the loop plugin, and the grade does not accept that. Take five minutes to
      discuss why.

  - id: mtu
    title: Packet size and the MTU
    minutes: 12
    goal: |
      The tunnel adds 50 bytes to every packet. So the pods' MTU must be 50 bytes less than the network's MTU. If
      one link has a different MTU, small packets pass and large packets are lost. Measure the largest packet that
      arrives.
    try:
      - on: target
        run: ip -oneline link | cut -d ' ' -f 2,4,5
        look: Which devices have an MTU that is 50 less than the NIC's?
        shows: "cni0: mtu 1450"
      - on: peer
        run: ping -c 1 -M do -s 1472 $TARGET_ADDRESS
        look: With its headers, this packet is 1500 bytes. It must not be fragmented. Try one byte more.
        shows: " 0% packet loss"
      - on: peer
        run: ping -c 1 -M do -s 1422 $TARGET_POD
        look: This is the same limit, through the tunnel.
        shows: " 0% packet loss"
    scenario: mtu-mismatch
    teacher: |
      The matrix and the trace still pass, because their packets are small. This is a good time to ask what a test
      proves. Students set the MTU with `ip link`, and the reboot undoes that. Tell them about `networkctl status`.

  - id: mystery
    title: Find an unknown fault
    minutes: 20
    goal: |
      This time you get only the problem report, and your neighbour has a different one. Do not guess. First find
      out what still works: on which nodes, in which direction, by name or by address. Then look at the first step
      that fails.
    try:
      - run: kubectl get nodes
        look: Remember how this output looks on a healthy cluster.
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
      `lab class report` shows which fault each student got. Before you help, ask each student for the last step
      that works. A common mistake is to change three things at once. The student then cannot know which change
      fixed the fault.
