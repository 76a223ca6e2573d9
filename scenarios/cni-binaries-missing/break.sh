## on target with vxlan
rm -f /opt/cni/bin/bridge

## on target with flannel
rm -f /opt/cni/bin/bridge

## on target with calico
rm -f /opt/cni/bin/portmap

## on cp1
run_pod hello
