title: The kubelet does not start after a reboot
causes: [swap-enabled]
needs: [worker, own-kernel]
post: |
  $TARGET had too little memory, so I gave it a swap file. Since its next restart the kubelet exits every few
  seconds.
commands:
  - { on: target, run: sudo journalctl -u kubelet -g 'command failed' -n 1, shows: "[Rr]unning with swap on" }
  - { on: target, run: free -m }
goal:
  claim: a new pod starts on $TARGET
  run: starts_pod "$TARGET"
hints:
  - The kubelet logs why it stops, in the last line before each exit.
  - Run `swapon --show`. What turns that on at boot?
  - Run `sudo swapoff -a`, and remove the swap line from /etc/fstab.
