#include "shared/net/enet/transport_impl.hpp"

#include "shared/core/ids.hpp"

#include <algorithm>
#include <utility>

namespace skerry::net {
namespace {

/// These limit the data held behind a lost packet. A client sends little, but may be sent the largest map.
constexpr std::size_t listener_waiting_data = std::size_t{32} * 1024;
constexpr std::size_t client_waiting_data = std::size_t{8} * 1024 * 1024;

/// The low bits of a PeerId are the peer's index in ENet's array, and the rest count arrivals.
constexpr unsigned index_bits = 16;

/// By default, ENet's throttle drops unreliable packets whenever the round trip rises.
void open_throttle(ENetPeer& peer) {
    enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                 0);
    peer.packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
}

} // namespace

Result<std::unique_ptr<Transport::Impl>> Transport::Impl::open(const Address& address, std::size_t peers,
                                                               bool is_listener) {
    Result<platform::UdpSocket> udp = platform::UdpSocket::open(address);
    if (!udp) {
        return udp.error();
    }
    Result<HostPtr> made = make_host(peers, is_listener ? listener_waiting_data : client_waiting_data);
    if (!made) {
        return made.error();
    }
    return std::make_unique<Impl>(std::move(*udp), std::move(*made), is_listener);
}

Transport::Impl::Impl(platform::UdpSocket udp, HostPtr enet_host, bool is_listener)
    : routes(std::move(udp), is_listener), slots(enet_host->peerCount), host(std::move(enet_host)),
      cookies_(is_listener ? std::optional(SynCookies()) : std::nullopt) {}

platform::EnetHook Transport::Impl::enter_enet() {
    sync_enet_clock();
    return platform::EnetHook(*this);
}

ENetPeer* Transport::Impl::find(PeerId id) const {
    const std::size_t index = index_of(id) % (1U << index_bits);
    return id != PeerId::none && slots[index].id == id ? &host->peers[index] : nullptr;
}

Transport::Impl::PeerSlot& Transport::Impl::occupy(const ENetPeer& peer) {
    vacate(peer);
    slot_of(peer).id = static_cast<PeerId>(++arrivals_ << index_bits | peer.incomingPeerID);
    return slot_of(peer);
}

PeerId Transport::Impl::vacate(const ENetPeer& peer) {
    PeerSlot& slot = slot_of(peer);
    stop_waiting(peer);
    peer_indexes_.erase(slot.connection);
    if (slot.responder) {
        probe_indexes_.erase(slot.responder->id());
    }
    return std::exchange(slot, {}).id;
}

void Transport::Impl::start_waiting(const ENetPeer& peer) {
    if (PeerSlot& slot = slot_of(peer); !slot.deadline) {
        slot.deadline = now + unproven_limit;
        waiting_room_.add(peer.incomingPeerID, routes.origin_of(slot.connection.route));
    }
}

void Transport::Impl::stop_waiting(const ENetPeer& peer) {
    if (std::exchange(slot_of(peer).deadline, std::nullopt)) {
        waiting_room_.remove(peer.incomingPeerID);
    }
}

void Transport::Impl::allow_migration(const ENetPeer& peer, const SessionKeys& keys) {
    PeerSlot& slot = slot_of(peer);
    SKERRY_ASSERT(!slot.responder && !slot.selector);
    if (cookies_) {
        slot.responder = std::make_unique<ProbeResponder>(keys);
        probe_indexes_.emplace(slot.responder->id(), peer.incomingPeerID);
    } else {
        slot.selector = std::make_unique<RouteSelector>(keys, slot.connection.route);
    }
}

const ENetPeer* Transport::Impl::accept(const ConnectionId& connection) {
    if (!waiting_room_.admits(routes.origin_of(connection.route), now)) {
        return nullptr;
    }
    while (waiting_room_.is_full()) {
        evict(host->peers[waiting_room_.next_to_evict()]);
    }
    const auto vacant = std::ranges::find(slots, PeerId::none, &PeerSlot::id);
    if (vacant == slots.end()) {
        return nullptr;
    }
    ENetPeer& peer = host->peers[vacant - slots.begin()];
    adopt_peer(peer, connection.remote_peer(), connection.session());
    open_throttle(peer);
    occupy(peer).connection = connection;
    peer_indexes_.emplace(connection, peer.incomingPeerID);
    start_waiting(peer);
    pending_.push_back({TransportEvent::Kind::connected, vacant->id});
    return &peer;
}

void Transport::Impl::evict(ENetPeer& peer) {
    enet_peer_reset(&peer);
    pending_.push_back({TransportEvent::Kind::disconnected, vacate(peer)});
}

void Transport::Impl::hang_up(ENetPeer& peer) {
    if (peer.reliableDataInTransit > 0) {
        enet_peer_reset(&peer);
    } else {
        enet_peer_disconnect_now(&peer, 0);
    }
}

void Transport::Impl::service(const Handler& handle) {
    commands_ = 0;
    for (bool busy = true; busy && commands_ < commands_per_service;) {
        const platform::EnetHook hook = enter_enet();
        update_peers();
        deliver_pending(handle);
        commands_ += commands_per_datagram;
        const std::size_t before = commands_;
        ENetEvent event;
        const int status = enet_host_service(host.get(), &event, 0);
        for (bool more = status > 0; more; more = enet_host_check_events(host.get(), &event) > 0) {
            dispatch(event, handle);
        }
        deliver_pending(handle);
        busy = status > 0 || commands_ != before;
    }
    routes.update(now);
    if (!cookies_) {
        select_routes();
    }
}

void Transport::Impl::dispatch(const ENetEvent& event, const Handler& handle) {
    const PeerId id = slot_of(*event.peer).id;
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        open_throttle(*event.peer);
        pending_.push_back({TransportEvent::Kind::connected, id});
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        pending_.push_back({TransportEvent::Kind::disconnected, vacate(*event.peer)});
    }
    deliver_pending(handle);
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        if (find(id) != nullptr) {
            handle({TransportEvent::Kind::received, id, static_cast<Channel>(event.channelID),
                    ByteView(event.packet->data, event.packet->dataLength)});
        }
        enet_packet_destroy(event.packet);
    }
}

void Transport::Impl::deliver_pending(const Handler& handle) {
    for (const TransportEvent& event : std::exchange(pending_, {})) {
        handle(event);
    }
}

void Transport::Impl::update_peers() {
    for (std::size_t index = 0; index < slots.size(); ++index) {
        PeerSlot& slot = slots[index];
        if (slot.id == PeerId::none) {
            continue;
        }
        ENetPeer& peer = host->peers[index];
        if ((slot.deadline && now >= *slot.deadline) || slot.send_queue.has_overflowed()) {
            hang_up(peer);
        }
        if (peer.state == ENET_PEER_STATE_DISCONNECTED) {
            pending_.push_back({TransportEvent::Kind::disconnected, vacate(peer)});
        } else {
            slot.send_queue.feed(peer);
        }
    }
}

} // namespace skerry::net
