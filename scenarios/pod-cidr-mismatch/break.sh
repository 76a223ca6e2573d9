## on all with vxlan
sed -i "s#^POD_NETWORK=.*#POD_NETWORK=$OTHER_RANGE#" /etc/lab/vxlan.conf
systemctl restart lab-vxlan

## on cp1 with flannel
edit_flannel "s#\"Network\": \".*\"#\"Network\": \"$OTHER_RANGE\"#"

## on all
# An agent that never started would have added no routes.
ip route flush root "$POD_RANGE" scope global
