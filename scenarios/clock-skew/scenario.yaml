title: One node says that a new certificate is not yet valid
causes: [clock-skew]
needs: [worker, own-kernel]
post: |
  I resumed $TARGET from an old saved state, and its kubelet cannot reach the API any more. It says that the
  certificate has expired or is not yet valid, but the cluster is new.
commands:
  - { on: target, run: sudo journalctl -b -u kubelet -g x509 -n 1, shows: not yet valid }
  - { on: target, run: date -u }
  - { run: date -u }
goal:
  claim: a new pod starts on $TARGET
  run: starts_pod "$TARGET"
hints:
  - The other nodes accept the same certificate.
  - Run `date` on $TARGET and on cp1.
  - Set the clock, turn on time synchronization with `sudo timedatectl set-ntp true`, and restart the kubelet.
