# shellcheck shell=bash
# Builds homes, routers and an internet out of network namespaces. Nothing here has a route to a real network.
#
# A network is a namespace with a bridge called lan, on which it is address 1. A machine is a namespace with a
# cable to a network. A router is both. miniupnpd refuses the IPv4 ranges that are set aside for documentation, so
# this internet has 11.0.0.0/24 instead.

declare -A prefix4 prefix6
# Each machine's cable delays every frame by this long.
cable_delay_ms=0

skip() {
    echo "SKIPPED: $*" >&2
    exit 77
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Runs the calling script again as the first process of new namespaces, unless it is that already. However the
# caller then ends, the kernel ends every process in them, and all the networks and files vanish with those.
enter_sandbox() {
    if [[ $$ == 1 && ${HOMES_SANDBOX:-} == entered ]]; then
        mount -t tmpfs homes /run
        export HOME=/run/home SKERRY_CONTAINER=false
        mkdir "$HOME"
        cd "$HOME" || exit
        trap 'exit 130' INT TERM
        return
    fi
    PATH+=:/usr/sbin:/sbin
    local tool
    for tool in ip nft jq unshare nsenter setpriv; do
        command -v "$tool" >/dev/null || skip "there is no $tool; scripts/packages homes installs it"
    done
    local sandbox=(unshare --net --pid --mount-proc --kill-child)
    ((EUID == 0)) || sandbox+=(--map-root-user)
    "${sandbox[@]}" sh -c 'mount -t tmpfs homes /run && ip netns add trial && ip -n trial link add type veth &&
        ip link add type bridge && nft "add table inet t; add chain inet t c; add rule inet t c masquerade"' ||
        skip "network namespaces with nftables cannot be made here"
    setpriv --pdeathsig KILL env -i PATH="$PATH" HOMES_SANDBOX=entered "${sandbox[@]}" "$BASH" "$@" &
    wait $!
    exit
}

# wait_until WHAT COMMAND...    The limit only turns a hang into a failure, so it is generous.
wait_until() {
    local limit=$((SECONDS + 60))
    until "${@:2}"; do
        ((SECONDS < limit)) || fail "waited in vain until $1"
        sleep 0.2
    done
}

# inside NAMESPACE COMMAND...
inside() {
    nsenter --net="/run/netns/$1" "${@:2}"
}

# start_inside NAMESPACE NAME COMMAND...    It writes NAME.out and NAME.err, and leaves its process id in $!.
start_inside() {
    : >"$2.out" 2>"$2.err"
    nsenter --net="/run/netns/$1" "${@:3}" >>"$2.out" 2>>"$2.err" &
}

make_namespace() {
    ip netns add "$1"
    ip -n "$1" link set lo up
    # Without this, each IPv6 address would be unusable for its first second.
    inside "$1" sh -c 'echo 0 >/proc/sys/net/ipv6/conf/default/accept_dad'
}

# make_network NAME IPV4_PREFIX IPV6_PREFIX    Either prefix may be empty.
make_network() {
    make_namespace "$1"
    prefix4[$1]=$2 prefix6[$1]=$3
    inside "$1" sh -c 'echo 1 | tee /proc/sys/net/ipv4/ip_forward >/proc/sys/net/ipv6/conf/all/forwarding'
    ip -n "$1" link add lan up type bridge mcast_snooping 0
    [[ -z $2 ]] || ip -n "$1" address add "$2.1/24" dev lan
    [[ -z $3 ]] || ip -n "$1" address add "$3::1/64" dev lan
}

has_interface() {
    ip link show "$1" &>/dev/null
}

is_running() {
    [[ $(ip -n "$1" -brief link show "$2") == *" "@(UP|UNKNOWN)" "* ]]
}

# plug NAMESPACE NETWORK NUMBER [DELAY_MS]    It becomes that number on the network, through its interface wan.
plug() {
    local port=port$3
    if ((${4:-0} == 0)); then
        ip link add wan type veth peer "$port"
    else
        "$bin/../test-bin/delay-line" wan "$port" "$4" &
        wait_until "the delay line is made" has_interface "$port"
    fi
    ip link set wan netns "$1" up
    ip link set "$port" netns "$2"
    ip -n "$2" link set "$port" master lan up
    if [[ -n ${prefix4[$2]} ]]; then
        ip -n "$1" address add "${prefix4[$2]}.$3/24" dev wan
        ip -n "$1" route add default via "${prefix4[$2]}.1"
    fi
    if [[ -n ${prefix6[$2]} ]]; then
        ip -n "$1" address add "${prefix6[$2]}::$3/64" dev wan
        ip -n "$1" route add default via "${prefix6[$2]}::1"
    fi
    wait_until "the cable of $1 is up" is_running "$1" wan
    wait_until "the bridge of $2 is up" is_running "$2" lan
}

internet() {
    make_network internet 11.0.0 2001:db8
    # The real one is silent about most addresses that lead nowhere.
    ip -n internet route add blackhole default
    ip -n internet -6 route add blackhole default
}

# machine NAME NETWORK NUMBER
machine() {
    make_namespace "$1"
    plug "$1" "$2" "$3" "$cable_delay_ms"
}

# move MACHINE NETWORK NUMBER
move() {
    ip -n "$1" link delete wan
    plug "$@"
}

# router NAME NETWORK NUMBER [ordinary | symmetric] [IPV4_PREFIX]    Its LAN is 192.168.NUMBER.0/24 by default.
router() {
    make_network "$1" "${5:-192.168.$3}" ""
    plug "$1" "$2" "$3"
    local ports=""
    [[ ${4:-ordinary} == ordinary ]] || ports=fully-random
    # Real routers drop what comes unasked. If this one took it, the first punch would spoil the port for the second.
    inside "$1" nft -f - <<RULES
table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain blocked {}
    chain input {
        type filter hook input priority 0
        jump blocked
        iifname wan meta nfproto ipv4 ct state new drop
    }
    chain forward {
        type filter hook forward priority 0; policy drop
        jump blocked
        iifname lan accept
        ct state established,related accept
        jump miniupnpd
    }
    chain prerouting {
        type nat hook prerouting priority -100
        jump prerouting_miniupnpd
    }
    chain postrouting {
        type nat hook postrouting priority 100
        jump postrouting_miniupnpd
        oifname wan masquerade $ports
    }
}
RULES
}

# ipv6_router NAME NUMBER    Its LAN is 2001:db8:NUMBER::/64, with no IPv4 and no firewall.
ipv6_router() {
    make_network "$1" "" "2001:db8:$2"
    plug "$1" internet "$2"
    ip -n internet route add "2001:db8:$2::/64" via "2001:db8::$2"
}

# block ROUTER NFT_MATCH...
block() {
    inside "$1" nft add rule inet filter blocked "${@:2}" drop
}

unblock() {
    inside "$1" nft flush chain inet filter blocked
}

# offer_ports ROUTER PROTOCOL [allow | deny]    The protocol is UPnP, NAT-PMP, PCP or all.
offer_ports() {
    [[ -x $miniupnpd ]] || skip "there is no miniupnpd; scripts/tools miniupnpd fetches it"
    local upnp=no natpmp=yes
    # miniupnpd has one switch for NAT-PMP and PCP. They differ in their first byte, which is the version.
    case $2 in
    UPnP) upnp=yes natpmp=no ;;
    NAT-PMP) block "$1" udp dport 5351 @th,64,8 2 ;;
    PCP) block "$1" udp dport 5351 @th,64,8 0 ;;
    all) upnp=yes ;;
    esac
    printf '%s\n' ext_ifname=wan listening_ip=lan ipv6_disable=yes secure_mode=yes min_lifetime=1 \
        "enable_upnp=$upnp" "enable_natpmp=$natpmp" uuid=00000000-0000-0000-0000-000000000001 \
        "${3:-allow} 0-65535 0.0.0.0/0 0-65535" >"$1.conf"
    # With its log on, it would take seconds to refuse, as it writes a line for each port that it considers.
    local logging=(-d)
    [[ ${3:-allow} == allow ]] || logging=()
    start_inside "$1" "$1" "$miniupnpd" "${logging[@]}" -f "$1.conf" -P "$HOME/$1.pid"
    wait_until "miniupnpd listens" listens "$1"
}

listens() {
    [[ -n $(inside "$1" ss --no-header --listening --udp 'sport = 1900 or sport = 5351') ]]
}

stop_offering_ports() {
    kill "$(<"$1.pid")"
    wait_until "miniupnpd has stopped" test ! -e "$1.pid"
    inside "$1" nft 'flush chain inet filter miniupnpd; flush chain inet filter prerouting_miniupnpd'
}

# forwards_a_port ROUTER [TO_ADDRESS]
forwards_a_port() {
    [[ $(inside "$1" nft list chain inet filter prerouting_miniupnpd) == *dnat*"${2:-}"* ]]
}

# After this, `searches MACHINE` prints how many datagrams the machine has sent in search of a router.
count_searches() {
    inside "$1" nft -f - <<RULES
table inet watch {
    counter searches {}
    chain output {
        type filter hook output priority 0
        udp dport { 1900, 5351 } counter name searches
    }
}
RULES
}

searches() {
    inside "$1" nft --json list counter inet watch searches | jq '.nftables[].counter.packets // empty'
}
