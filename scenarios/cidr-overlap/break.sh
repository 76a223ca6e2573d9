## on all
# A VM gets this route from DHCP. It keeps SSH working when the rest of the NAT network is routed into the tunnel.
ip route replace "$NAT_GATEWAY" dev "$NAT_NIC"

## rebuild all
