## on cp1
kubectl taint nodes cp1 --overwrite node-role.kubernetes.io/control-plane:NoSchedule
kubectl delete deployment lab-first-app --ignore-not-found --cascade=foreground
kubectl create deployment lab-first-app --image "$PROBE_IMAGE" -- sh -c 'trap exit TERM; sleep 86400 & wait'
