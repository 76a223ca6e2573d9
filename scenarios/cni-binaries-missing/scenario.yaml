title: New pods stay in ContainerCreating on one node
causes: [cni-binaries-missing]
needs: [worker]
post: |
  $TARGET is Ready and its old pods work, but every new pod there stays in ContainerCreating. I only cleaned up some
  files under /opt.
commands:
  - { run: kubectl get pod hello -o wide }
  - run: kubectl describe pod hello | grep Warning | sort -uk2,2
    shows: failed to find plugin
goal:
  claim: a new pod starts on $TARGET
  run: starts_pod "$TARGET"
hints:
  - A CNI plugin is a program that the runtime starts for each new pod.
  - Compare `ls /opt/cni/bin` on $TARGET and on $PEER.
  - Copy the missing plugins from /opt/lab/bundle/cni.
