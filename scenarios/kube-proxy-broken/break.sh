## on all with vxlan
sed -i 's/^IFACE=.*/IFACE=/' /etc/lab/vxlan.conf
systemctl restart lab-vxlan

## on cp1 with flannel
edit_flannel '/- --iface=/ s/^/# /'
await tunnels_end_at "$NAT_ADDRESS"

## on cp1
edit_config kube-system kube-proxy 's#server: .*#server: http://127.0.0.1:8080#'
replace_pods kube-system k8s-app=kube-proxy

## on all
# In the original post, the nodes never had a route for services, or any rule from kube-proxy.
drop_route "$SERVICE_RANGE"
iptables-save -t nat | grep -v KUBE- | iptables-restore

## on cp1 with flannel
# flannel's own manifest finds the API by its service address.
edit_flannel '/name: KUBERNETES_SERVICE_/,+1 s/^/# /'
