title: A join command that worked yesterday hangs
causes: [join-token-expired]
needs: [worker]
simulated: No day passes. The token expires after one second.
post: |
  I saved the join command as ~/join.sh and used it yesterday. Today, on $TARGET, it hangs after the
  preflight checks. The API server answers from there.
commands:
  - { on: target, run: sudo timeout 3 ./join.sh --v=1 2>&1 | grep -m 2 discovery, shows: JWS signature }
  - { run: kubectl get nodes }
goal:
  claim: $TARGET has joined and is Ready
  run: node_is_ready "$TARGET"
hints:
  - With `--v=1`, kubeadm says what it is waiting for.
  - Is the token of ~/join.sh in `sudo kubeadm token list` on cp1?
  - Run `sudo kubeadm token create --print-join-command` on cp1, and put the new token into ~/join.sh.
