# shellcheck shell=bash
# The places in which a host and a friend may live. Each function builds one, and starts the server in it.
# The host's router is 11.0.0.2, the friend's is 11.0.0.3, and the relay is 11.0.0.100.

# two_homes [HOST'S NAT] [FRIEND'S NAT]
two_homes() {
    internet
    router home internet 2 "${1:-ordinary}"
    machine host home 10
    router away internet 3 "${2:-ordinary}"
    machine friend away 10
}

# The invite has every kind of way, so that the friend has to choose.
same_lan() {
    internet
    router home internet 2
    machine host home 10
    machine friend home 11
    offer_ports home all
    start_relay
    start_server --map-port --relay 11.0.0.100
}

mapping_router() {
    two_homes
    offer_ports home all
    start_server --map-port
}

ordinary_nats() {
    two_homes
    start_relay
    start_server --relay 11.0.0.100
}

symmetric_nat() {
    two_homes ordinary symmetric
    start_relay
    start_server --relay 11.0.0.100
}

# carrier_homes    The host's router would map a port, but the carrier's NAT stands in front of it.
carrier_homes() {
    internet
    router carrier internet 4 symmetric 100.64.0
    router home carrier 2
    machine host home 10
    router away internet 3
    machine friend away 10
    offer_ports home all
}

carrier_nat() {
    carrier_homes
    start_relay
    start_server --map-port --relay 11.0.0.100
}

ipv6_homes() {
    internet
    ipv6_router home 2
    machine host home 10
    ipv6_router away 3
    machine friend away 10
}

ipv6_only() {
    ipv6_homes
    start_server --map-port
}

mapping_router_and_relay() {
    two_homes
    offer_ports home all
    start_relay
    start_server --map-port --relay 11.0.0.100
}

# The friend starts out cut off from the mapped port, and so has to use the relay.
direct_way_blocked() {
    mapping_router_and_relay
    block away ip daddr 11.0.0.2
}

# The friend can move to a third network, whose router is 11.0.0.5.
ordinary_nats_and_a_cafe() {
    ordinary_nats
    router cafe internet 5
}
