## rebuild all

## on all
# The pod network had replaced this route with a route to one node's pods.
ip route replace "$NAT_RANGE" dev "$NAT_NIC" src "$NAT_ADDRESS"
