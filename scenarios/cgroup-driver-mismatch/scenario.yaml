title: No pod starts on one node, with an error about cgroups
causes: [cgroup-driver-mismatch]
needs: [worker, containerd-1]
post: |
  I followed an old guide and changed a setting on $TARGET. The node is Ready, but its pods stay in
  ContainerCreating.
commands:
  - { run: kubectl get pod hello -o wide }
  - run: kubectl describe pod hello | grep Warning | sort -uk2,2
    shows: cgroupsPath
goal:
  claim: a new pod starts on $TARGET
  run: starts_pod "$TARGET"
hints:
  - The kubelet chooses a cgroup name for each pod, and the runtime creates the cgroup. Which name format does the runtime expect?
  - On $TARGET, run `sudo grep -i cgroup /var/lib/kubelet/config.yaml /etc/containerd/config.toml`.
  - Set `cgroupDriver` to systemd in /var/lib/kubelet/config.yaml, and restart the kubelet.
