# shellcheck shell=bash
# Each function whose name starts with test_ is one test, and has a world of its own.

test_a_friend_on_the_same_lan_takes_the_lan() {
    same_lan
    plays_by lan 192.168.2.10:7440
}

test_a_friend_comes_in_by_the_mapped_port() {
    mapping_router
    check "the host is told that anyone can join" reach_is 'anyone with the invite*11.0.0.2:7440*'
    check "the last invite that was printed has the port" \
        test "$(sed -n 's/^invite: //p' server.out | tail -n 1)" = "$(invite)"
    plays_by internet 11.0.0.2:7440
}

test_two_ordinary_nats_are_punched_through_and_then_need_no_relay() {
    ordinary_nats
    check "the host is told that anyone can join" reach_is 'anyone with the invite: the relay*'
    start_bot
    fights_by punched 11.0.0.2
    kill_relay
    fights_by punched 11.0.0.2
    leaves_with_its_seat
}

test_a_friend_behind_a_symmetric_nat_is_relayed() {
    symmetric_nat
    plays_by relayed 11.0.0.100
}

test_a_host_behind_a_carriers_nat_is_relayed() {
    carrier_nat
    plays_by relayed 11.0.0.100
}

test_homes_with_only_ipv6_play_over_it() {
    ipv6_only
    check "the host is promised nothing" reach_is 'this network, and perhaps friends with IPv6 (not checked)*'
    plays_by ipv6 '[2001:db8:2::10]:7440'
}

test_a_friend_with_only_ipv4_is_relayed_to_a_host_with_only_ipv6() {
    internet
    ipv6_router home 2
    machine host home 10
    router away internet 3
    machine friend away 10
    start_relay
    printf '%s relay.example\n' 11.0.0.100 2001:db8::100 >hosts
    mount --bind hosts /etc/hosts
    start_server --relay relay.example
    wait_until "the host has reached the relay" reach_is 'anyone with the invite*'
    plays_by relayed 11.0.0.100
}

test_a_friend_whose_relay_dies_moves_to_the_direct_way() {
    direct_way_blocked
    start_bot
    fights_by relayed 11.0.0.100
    admin spawn rusher 3 >/dev/null
    kill_relay
    unblock away
    fights_by internet 11.0.0.2:7440
    leaves_with_its_seat
    wait_until "the host is told of the relay" reach_is 'anyone with the invite*though*11.0.0.100*'
}

test_a_friend_whose_direct_way_dies_moves_to_the_relay() {
    mapping_router_and_relay
    start_bot
    fights_by internet 11.0.0.2:7440
    block away ip daddr 11.0.0.2
    fights_by relayed 11.0.0.100
    leaves_with_its_seat
}

plays_from() {
    [[ $(admin players | jq -r '.[0].address') == "$1":* ]]
}

test_a_friend_whose_address_changes_punches_again() {
    ordinary_nats_and_a_cafe
    start_bot
    fights_by punched 11.0.0.2
    move friend cafe 20
    wait_until "the server hears the bot from its new address" plays_from 11.0.0.5
    fights_by punched 11.0.0.2
    leaves_with_its_seat
}

test_a_friend_whose_address_changes_needs_no_relay() {
    mapping_router
    router cafe internet 5
    start_bot
    fights_by internet 11.0.0.2:7440
    move friend cafe 20
    wait_until "the server hears the bot from its new address" plays_from 11.0.0.5
    fights_by internet 11.0.0.2:7440
    leaves_with_its_seat
}

test_a_server_with_two_addresses_is_joined_at_its_second() {
    internet
    machine host internet 20
    ip -n host address add 11.0.0.21/24 dev wan
    router away internet 3
    machine friend away 10
    start_server
    check "the host is promised nothing" reach_is '*nothing has checked that 11.0.0.20:7440 leads here*'
    block away ip daddr 11.0.0.20
    plays_by internet 11.0.0.21:7440
}

invite_names() {
    [[ $(invite) == *"$1"* ]]
}

test_a_host_whose_address_changes_keeps_its_friend_and_gets_a_new_invite() {
    ordinary_nats_and_a_cafe
    start_bot
    fights_by punched 11.0.0.2
    move host cafe 20
    fights_by punched 11.0.0.5
    wait_until "the invite has the host's new address" invite_names 192.168.5.20
    check "the invite has lost the old one" not invite_names 192.168.2.10
    # The relay hears of the move only at the host's next renewal, so the bot may have had to resume.
    check "the bot came back to its seat, and not to a new one" test "$(grep -c '"Bo" joined' server.err)" = 1
}

# follows_a_moving_host PROTOCOL    The lease is too long for a renewal to be what notices.
follows_a_moving_host() {
    two_homes
    router cafe internet 5
    offer_ports home "$1"
    offer_ports cafe "$1"
    start_server --map-port
    move host home 20
    wait_until "the invite has the host's new address" invite_names 192.168.2.20
    wait_until "the router has answered" reach_is 'anyone with the invite*11.0.0.2:*'
    check "the router forwards to the new address" forwards_a_port home 192.168.2.20
    move host cafe 20
    wait_until "the invite has the host's new address" invite_names 192.168.5.20
    check "the invite has lost the old router" not invite_names 11.0.0.2
    wait_until "the new router has answered" reach_is 'anyone with the invite*11.0.0.5:*'
    plays_by internet 11.0.0.5
}

test_a_upnp_port_follows_a_host_that_moves() {
    follows_a_moving_host UPnP
}

test_a_natpmp_port_follows_a_host_that_moves() {
    follows_a_moving_host NAT-PMP
}

test_a_missed_renewal_leaves_the_invite_as_it_is() {
    two_homes
    offer_ports home NAT-PMP
    start_server --map-port --map-lease 30
    block home udp dport 5351
    count_searches host
    # The last step of a search is UPnP's, which sends four datagrams. The nine before it are NAT-PMP's and PCP's.
    wait_until "a whole search has failed" has_searched 13
    unblock home
    wait_until "the lease is renewed after all" has_granted 2
    check "the invite never lost the port" not grep -q 'no longer forwards' server.err
}

has_searched() {
    (($(searches host) >= $1))
}

has_granted() {
    (($(grep -cE 'AddPortMapping: ext port|NAT-PMP port mapping request|PCP MAP: added' home.err) >= $1))
}

# keeps_and_returns_lease PROTOCOL
keeps_and_returns_lease() {
    two_homes
    offer_ports home "$1"
    start_server --map-port --map-lease 6
    check "the port was mapped by $1" grep -q "forwards 11.0.0.2:7440 to this server, by $1" server.err
    wait_until "the first lease would have run out" has_granted 4
    plays_by internet 11.0.0.2:7440
    stop_server

    # This lease is too long to end by itself.
    start_server --map-port
    check "the router forwards the port" forwards_a_port home
    stop_server
    check "the port was given back" not forwards_a_port home
}

test_a_upnp_lease_is_renewed_and_given_back() {
    keeps_and_returns_lease UPnP
}

test_a_natpmp_lease_is_renewed_and_given_back() {
    keeps_and_returns_lease NAT-PMP
}

test_a_pcp_lease_is_renewed_and_given_back() {
    keeps_and_returns_lease PCP
}

test_a_second_host_in_the_home_gets_another_port() {
    two_homes
    offer_ports home UPnP
    machine sibling home 11
    start_inside sibling sibling "$bin/skerry-server" --map-port --state-dir sibling --no-capture
    wait_until "the first host has the port" grep -q 'forwards 11.0.0.2:7440' sibling.err
    start_server --map-port
    plays_by internet 11.0.0.2:7441
}

test_the_invite_follows_a_router_that_comes_and_goes() {
    two_homes
    start_server --map-port --map-lease 2
    check "the host is told of the silence" reach_is 'only this network: no router answered*turn on UPnP*'
    offer_ports home UPnP
    wait_until "the port is mapped" reach_is 'anyone with the invite*'
    check "the host is told to send the new invite" grep -q "send the new one" server.err
    stop_offering_ports home
    wait_until "the loss is noticed" reach_is 'only this network*'
    check "the invite has lost the port" not invite_names 11.0.0.2
    offer_ports home UPnP
    wait_until "the port is mapped again" reach_is 'anyone with the invite*'
    plays_by internet 11.0.0.2:7440
}

test_a_router_that_refuses_is_named_as_the_cause() {
    two_homes
    local protocol
    for protocol in UPnP NAT-PMP PCP; do
        offer_ports home "$protocol" deny
        start_server --map-port
        check "the host is told of a refusal by $protocol" reach_is 'only this network: your router refused*relay*'
        stop_server
        stop_offering_ports home
        unblock home
    done
}

test_a_router_behind_a_carriers_nat_is_no_way_in() {
    carrier_homes
    start_server --map-port
    check "the host is told of the carrier" reach_is "only this network: your router*provider's NAT; name a relay*"
    check "the invite has only the LAN's address" grep -qE '^skerry://192.168.2.10:7440/[^&]*$' <<<"$(invite)"
    check "no port is left mapped" not forwards_a_port home
}

test_a_dedicated_server_looks_for_no_router_unless_it_is_told_to() {
    two_homes
    offer_ports home all
    count_searches host
    start_server
    check "the host is told what to do" reach_is 'only this network; *--map-port*'
    stop_server
    start_server --map-port --bind 127.0.0.1 --relay 11.0.0.100
    check "a server on loopback is for this machine" reach_is 'this machine only'
    stop_server
    check "neither server searched" test "$(searches host)" = 0
    start_server --map-port
    check "a search would have been seen" test "$(searches host)" -gt 0
}

test_the_window_maps_a_port_unless_it_is_refused_and_remembers_its_relay() {
    two_homes
    offer_ports home all
    start_relay
    count_searches host
    host_from_window --map-port=false --relay 11.0.0.100
    stop_server
    host_from_window --bind 127.0.0.1
    stop_server
    check "neither game searched" test "$(searches host)" = 0
    host_from_window
    check "the invite has the mapped port, the LAN and the relay" \
        grep -qE '^skerry://11.0.0.2:7440/.*&relay=11.0.0.100.*&alt=192.168.2.10:7440' <<<"$(invite)"
    stop_server
    check "the port was given back" not forwards_a_port home
}

test_the_doctor_tells_a_friend_which_ways_fail() {
    symmetric_nat
    check "the doctor finds a way" doctor_ends_with 0
    check "the relay works" grep -q '^relayed 11.0.0.100:7441: works' doctor.out
    check "punching fails" grep -q '^punched .*: fails: ' doctor.out
    check "the LAN's address fails" grep -q '^lan 192.168.2.10:7440: fails: ' doctor.out
    kill_relay
    check "the doctor finds no way" doctor_ends_with 4
    check "the relay fails" grep -q '^relayed 11.0.0.100:7441: fails: ' doctor.out
    wait_until "the host is told too" reach_is 'only this network: *11.0.0.100:7441*; check the relay*'
}
