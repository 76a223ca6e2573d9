title: The kubelet exits immediately, although containerd is running
causes: [cri-disabled]
needs: [worker]
post: |
  After I installed Docker on $TARGET, its kubelet restarts every few seconds. containerd is active, and I
  have restarted both several times.
commands:
  - { on: target, run: systemctl is-active containerd, shows: ^active }
  - { on: target, run: sudo journalctl -u kubelet -g 'command failed' -n 1, shows: unknown service runtime.v1 }
goal:
  claim: a new pod starts on $TARGET
  run: starts_pod "$TARGET"
hints:
  - The kubelet does get a reply. The reply says that the service is unknown.
  - Compare `sudo ctr plugins list | grep cri` on $TARGET and on $PEER.
  - Delete `disabled_plugins` from /etc/containerd/config.toml, and restart containerd.
