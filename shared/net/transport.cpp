#include "shared/net/transport.hpp"

#include "shared/core/ids.hpp"
#include "shared/net/enet/transport_impl.hpp"

#include <algorithm>
#include <utility>

namespace skerry::net {
namespace {

constexpr std::size_t listener_peers = WaitingRoom::capacity + 2 * core::max_seats;

} // namespace

Transport::Transport(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Transport::~Transport() = default;
Transport::Transport(Transport&& other) noexcept = default;
Transport& Transport::operator=(Transport&& other) noexcept = default;

Result<Transport> Transport::listen(const Address& address) {
    auto impl = Impl::open(address, listener_peers, true);
    if (!impl) {
        return Error{"cannot listen on UDP " + address.text() + ": " + impl.error().message};
    }
    return Transport(std::move(*impl));
}

Result<Transport> Transport::open_client(std::size_t max_peers) {
    auto impl = Impl::open({}, max_peers, false);
    if (!impl) {
        return Error{"cannot open a UDP socket: " + impl.error().message};
    }
    return Transport(std::move(*impl));
}

void Transport::service(Time now, const Handler& handle) {
    impl_->now = now;
    impl_->service(handle);
}

void Transport::flush() {
    const platform::EnetHook hook = impl_->enter_enet();
    enet_host_flush(impl_->host.get());
}

void Transport::wait(Milliseconds limit) {
    impl_->routes.udp().wait(limit);
}

PeerId Transport::connect_by(const Route& route) {
    const ENetAddress none{};
    ENetPeer* const peer = enet_host_connect(impl_->host.get(), &none, channel_count, 0);
    if (peer == nullptr) {
        return PeerId::none;
    }
    peer->address = handle_of(*peer);
    Impl::PeerSlot& slot = impl_->occupy(*peer);
    slot.connection.route = route;
    slot.filter.set_limits(server_limits);
    return slot.id;
}

void Transport::send(PeerId peer, Channel channel, ByteView packet) {
    const bool unsequenced = channel == Channel::unsequenced;
    SKERRY_ASSERT(packet.size() <=
                  (unsequenced ? max_unsequenced_message : max_reliable_message) + seal_overhead);
    ENetPeer* const enet_peer = impl_->find(peer);
    if (enet_peer == nullptr) {
        return;
    }
    if (channel == Channel::reliable) {
        impl_->slot_of(*enet_peer).send_queue.send(*enet_peer, packet);
        return;
    }
    // A sequenced unreliable packet would be dropped whenever a later one overtook it.
    const enet_uint32 flags = unsequenced ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
    send_or_free(*enet_peer, channel, enet_packet_create(packet.data(), packet.size(), flags));
}

std::uint64_t Transport::bytes_sent_to(PeerId peer) const {
    const ENetPeer* const enet_peer = impl_->find(peer);
    return enet_peer == nullptr ? 0 : impl_->slot_of(*enet_peer).bytes_sent;
}

void Transport::allow(PeerId peer, std::uint64_t bytes) {
    if (const ENetPeer* const enet_peer = impl_->find(peer)) {
        Impl::PeerSlot& slot = impl_->slot_of(*enet_peer);
        slot.may_send_up_to = slot.bytes_sent + bytes;
    }
}

void Transport::trust(PeerId peer) {
    if (const ENetPeer* const enet_peer = impl_->find(peer)) {
        impl_->stop_waiting(*enet_peer);
        impl_->slot_of(*enet_peer).filter.set_limits(client_limits);
    }
}

void Transport::allow_migration(PeerId peer, const SessionKeys& keys) {
    if (const ENetPeer* const enet_peer = impl_->find(peer)) {
        impl_->allow_migration(*enet_peer, keys);
    }
}

void Transport::add_route(PeerId peer, const Route& route) {
    if (const ENetPeer* const enet_peer = impl_->find(peer)) {
        const std::unique_ptr<RouteSelector>& selector = impl_->slot_of(*enet_peer).selector;
        SKERRY_ASSERT(selector != nullptr);
        selector->add(route);
    }
}

void Transport::close(PeerId peer) {
    if (ENetPeer* const enet_peer = impl_->find(peer)) {
        const platform::EnetHook hook = impl_->enter_enet();
        impl_->start_waiting(*enet_peer);
        impl_->slot_of(*enet_peer).may_send_up_to = UINT64_MAX;
        enet_peer_disconnect_later(enet_peer, 0);
    }
}

void Transport::drop(PeerId peer) {
    if (ENetPeer* const enet_peer = impl_->find(peer)) {
        const platform::EnetHook hook = impl_->enter_enet();
        Impl::hang_up(*enet_peer);
        impl_->vacate(*enet_peer);
    }
}

std::size_t Transport::peer_count() const {
    return impl_->slots.size() - std::ranges::count(impl_->slots, PeerId::none, &Impl::PeerSlot::id);
}

Route Transport::route_of(PeerId peer) const {
    const ENetPeer* const enet_peer = impl_->find(peer);
    return enet_peer == nullptr ? Route{} : impl_->slot_of(*enet_peer).connection.route;
}

bool Transport::route_is_failing(PeerId peer) const {
    const ENetPeer* const enet_peer = impl_->find(peer);
    const RouteSelector* const selector =
        enet_peer == nullptr ? nullptr : impl_->slot_of(*enet_peer).selector.get();
    return selector != nullptr && selector->is_failing();
}

Address Transport::address_of(PeerId peer) const {
    return impl_->routes.origin_of(route_of(peer));
}

Address Transport::local_address() const {
    return impl_->routes.udp().address();
}

Statistics Transport::statistics(PeerId peer) const {
    Statistics statistics{.bytes_sent = routes().bytes_sent(), .bytes_received = routes().bytes_received()};
    if (const ENetPeer* const enet_peer = impl_->find(peer)) {
        statistics.round_trip = Milliseconds(enet_peer->roundTripTime);
        statistics.round_trip_variance = Milliseconds(enet_peer->roundTripTimeVariance);
    }
    return statistics;
}

StrayTraffic Transport::strays() const {
    return impl_->strays;
}

std::intptr_t Transport::socket() const {
    return impl_->routes.udp().handle();
}

RouteSocket& Transport::routes() {
    return impl_->routes;
}

const RouteSocket& Transport::routes() const {
    return impl_->routes;
}

} // namespace skerry::net
