## on target
sed -i 's/^\(net.bridge.bridge-nf-call-iptables =\) 1/\1 0/' /etc/sysctl.d/99-kubernetes.conf
sysctl -qw net.bridge.bridge-nf-call-iptables=0

## on cp1
run_pod web
kubectl delete service web --ignore-not-found
# The pod owns the Service. If a later exercise removes the pod, a Service with no pod would look like another fault.
owner='{"apiVersion": "v1", "kind": "Pod", "name": "web", "uid": "'$(uid_of pod web)'"}'
kubectl expose pod web --port 8080 --overrides '{"metadata": {"ownerReferences": ['"$owner"']}}'
