title: The pod network is installed, but says that the node has no pod range (part 2)
causes: [pod-cidr-missing]
cnis: [flannel, vxlan]
story: 3
act: 2
needs: [one-endpoint]
post: |
  I ran a plain kubeadm init and then installed the pod network, as you all said. CoreDNS still does not start, and
  now the pod network keeps failing with something about a pod CIDR.
commands:
  - { run: kubectl get pods -A | grep -v lab-check, shows: "coredns.*(Pending|ContainerCreating)" }
  - { with: vxlan, run: sudo journalctl -u lab-vxlan -g cidr -n 1, shows: pod cidr not assigned }
  - {
      with: flannel,
      run: kubectl -n kube-flannel logs daemonset/kube-flannel-ds -c kube-flannel --tail 4,
      shows: pod cidr not assigned,
    }
  - { run: "kubectl get nodes -o custom-columns=NAME:.metadata.name,PODCIDR:.spec.podCIDR", shows: <none> }
goal:
  claim: CoreDNS is ready
  run: coredns_is_ready
hints:
  - The pod network does not choose a node's pod subnet. It reads the subnet from the Node. Which component writes it there?
  - Look for `cidr` in /etc/kubernetes/manifests/kube-controller-manager.yaml, and for `podSubnet` in /etc/lab/kubeadm.yaml.
  - Give the controller manager `--allocate-node-cidrs=true` and `--cluster-cidr=$POD_RANGE`. No reset is needed.
