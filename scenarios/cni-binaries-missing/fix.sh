## on target
for plugin in bridge portmap; do
  [ -x /opt/cni/bin/$plugin ] || install -t /opt/cni/bin /opt/lab/bundle/cni/$plugin
done
