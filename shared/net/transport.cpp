#include "shared/net/transport.hpp"

#include "shared/core/ids.hpp"
#include "shared/net/enet/command_filter.hpp"
#include "shared/net/enet/send_queue.hpp"
#include "shared/net/enet/syn_cookies.hpp"
#include "shared/net/enet/waiting_room.hpp"
#include "shared/net/route/route_selector.hpp"
#include "shared/platform/enet_hook.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace skerry::net {
namespace {

constexpr std::size_t listener_peers = WaitingRoom::capacity + 2 * core::max_seats;

/// This bounds the work of one `service`, so that a flood cannot stall the tick.
constexpr std::size_t datagrams_per_service = 1024;
/// Processing this many commands costs about as much as reading one datagram.
constexpr std::size_t commands_per_datagram = 8;
constexpr std::size_t commands_per_service = datagrams_per_service * commands_per_datagram;
/// Answering an unknown sender or a probe, or giving a sender a peer, costs about as much as this many
/// commands.
constexpr std::size_t commands_per_newcomer = 3 * commands_per_datagram;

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

/// A disconnect makes the other end discard what it has read but not yet delivered. So no disconnect is sent
/// while a goodbye or a refusal may still be waiting in a stalled peer's socket.
void hang_up(ENetPeer& peer) {
    if (peer.reliableDataInTransit > 0) {
        enet_peer_reset(&peer);
    } else {
        enet_peer_disconnect_now(&peer, 0);
    }
}

} // namespace

class Transport::Impl final : public platform::EnetSocket {
public:
    /// Our own state for one of ENet's peers.
    struct PeerSlot {
        PeerId id = PeerId::none;
        ConnectionId connection;      ///< Only a listener uses its ticket.
        std::optional<Time> deadline; ///< Set while the peer is in the waiting room.
        CommandFilter filter;
        SendQueue send_queue;
        std::unique_ptr<ProbeResponder> responder; ///< A listener has this once migration is allowed,
        std::unique_ptr<RouteSelector> selector;   ///< and a client has this.
    };

    /// The error is only the cause.
    static Result<std::unique_ptr<Impl>> open(const Address& address, std::size_t peers, bool is_listener) {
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

    Impl(platform::UdpSocket udp, HostPtr enet_host, bool is_listener)
        : routes(std::move(udp), is_listener), slots(enet_host->peerCount), host(std::move(enet_host)),
          cookies_(is_listener ? std::optional(SynCookies()) : std::nullopt) {}

    /// Anything that may make ENet send or receive must hold what this returns.
    [[nodiscard]] platform::EnetHook enter_enet() {
        sync_enet_clock();
        return platform::EnetHook(*this);
    }

    void send(std::uint32_t peer, ByteView datagram) override {
        routes.send(slots[peer].connection.route, datagram);
    }

    Received receive(std::span<std::uint8_t> buffer) override {
        while (commands_ < commands_per_service) {
            const std::optional<RouteSocket::Arrival> arrival = routes.receive(buffer, now);
            if (!arrival) {
                break;
            }
            commands_ += commands_per_datagram;
            const std::size_t size = arrival->payload.size();
            if (is_probe_datagram(arrival->payload)) {
                take_probe(arrival->payload, arrival->route);
            } else if (size == 0) {
                note_stray(arrival->route);
            } else {
                std::memmove(buffer.data(), arrival->payload.data(), size);
                if (const Received kept = filter_datagram(buffer.first(size), arrival->route);
                    kept.size > 0) {
                    return kept;
                }
            }
        }
        return {};
    }

    ENetPeer* find(PeerId id) const {
        const std::size_t index = index_of(id) % (1U << index_bits);
        return id != PeerId::none && slots[index].id == id ? &host->peers[index] : nullptr;
    }

    PeerSlot& slot_of(const ENetPeer& peer) { return slots[peer.incomingPeerID]; }

    PeerSlot& occupy(const ENetPeer& peer) {
        vacate(peer);
        slot_of(peer).id = static_cast<PeerId>(++arrivals_ << index_bits | peer.incomingPeerID);
        return slot_of(peer);
    }

    /// Frees the slot of a peer that ENet has reset, and returns the id that the peer had.
    PeerId vacate(const ENetPeer& peer) {
        PeerSlot& slot = slot_of(peer);
        stop_waiting(peer);
        peer_indexes_.erase(slot.connection);
        if (slot.responder) {
            probe_indexes_.erase(slot.responder->id());
        }
        return std::exchange(slot, {}).id;
    }

    void start_waiting(const ENetPeer& peer) {
        if (PeerSlot& slot = slot_of(peer); !slot.deadline) {
            slot.deadline = now + unproven_limit;
            waiting_room_.add(peer.incomingPeerID, routes.origin_of(slot.connection.route));
        }
    }

    void stop_waiting(const ENetPeer& peer) {
        if (std::exchange(slot_of(peer).deadline, std::nullopt)) {
            waiting_room_.remove(peer.incomingPeerID);
        }
    }

    void allow_migration(const ENetPeer& peer, const SessionKeys& keys) {
        PeerSlot& slot = slot_of(peer);
        SKERRY_ASSERT(!slot.responder && !slot.selector);
        if (cookies_) {
            slot.responder = std::make_unique<ProbeResponder>(keys);
            probe_indexes_.emplace(slot.responder->id(), peer.incomingPeerID);
        } else {
            slot.selector = std::make_unique<RouteSelector>(keys, slot.connection.route);
        }
    }

    void service(const Handler& handle) {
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

    RouteSocket routes;
    std::vector<PeerSlot> slots; ///< Must outlive `host`, whose packets call back into the send queues.
    HostPtr host;
    StrayTraffic strays;
    Time now;

private:
    void note_stray(const Route& route) { strays = {strays.count + 1, routes.origin_of(route)}; }

    /// Removes unwanted commands from a datagram before ENet reads it. The size is 0 if none are left.
    Received filter_datagram(std::span<std::uint8_t> bytes, const Route& route) {
        std::optional<EnetDatagram> datagram = EnetDatagram::parse(bytes);
        const ENetPeer* peer = nullptr;
        if (datagram) {
            peer = cookies_ ? client_peer_for(*datagram, route) : server_peer_for(*datagram, route);
        }
        std::size_t size = 0;
        std::size_t passed = 0;
        if (peer != nullptr) {
            PeerSlot& slot = slot_of(*peer);
            size = datagram->keep_only([&](const EnetCommand& command) {
                // A returned cookie is removed, or ENet would take its sent time for a round trip.
                const bool passes = slot.filter.passes(command, *peer) &&
                                    !(cookies_ && cookies_->is_returned_by(command, slot.connection, now));
                passed += passes ? 1 : 0;
                if (passes && command.kind() == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE &&
                    command.fields.header.channelID == index_of(Channel::reliable)) {
                    slot.send_queue.note_acknowledgement(host->serviceTime);
                }
                return passes;
            });
            commands_ += passed;
        }
        if (passed == 0 || slot_of(*peer).deadline) {
            note_stray(route);
        }
        return passed > 0 ? Received{peer->incomingPeerID, size} : Received{};
    }

    /// While a connection moves, the server's datagrams may still come by the route that it is leaving.
    const ENetPeer* server_peer_for(const EnetDatagram& datagram, const Route& route) const {
        const std::size_t index = datagram.recipient() & ENET_PROTOCOL_MAXIMUM_PEER_ID;
        if (index >= slots.size() || slots[index].id == PeerId::none) {
            return nullptr;
        }
        const PeerSlot& slot = slots[index];
        const bool known =
            slot.connection.route == route || (slot.selector && slot.selector->has_answered(route));
        return known ? &host->peers[index] : nullptr;
    }

    /// Finds or creates the sender's peer. A client was answered before it had a peer, so its datagrams carry
    /// a ticket, which is replaced here with the peer's index for ENet.
    const ENetPeer* client_peer_for(EnetDatagram& datagram, const Route& route) {
        const ConnectionId connection{route, datagram.recipient()};
        const auto has_cookie = [&](const EnetCommand& command) {
            return cookies_->is_returned_by(command, connection, now);
        };
        const ENetPeer* peer = nullptr;
        if (const auto known = peer_indexes_.find(connection); known != peer_indexes_.end()) {
            peer = &host->peers[known->second];
        } else if (has_cookie(datagram.commands().front())) {
            commands_ += commands_per_newcomer;
            peer = accept(connection);
        } else {
            commands_ += commands_per_newcomer;
            if (const Bytes reply = cookies_->answer(connection, datagram, now); !reply.empty()) {
                routes.send(route, reply);
            }
        }
        if (peer != nullptr) {
            datagram.readdress(peer->incomingPeerID);
        }
        return peer;
    }

    const ENetPeer* accept(const ConnectionId& connection) {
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

    void evict(ENetPeer& peer) {
        enet_peer_reset(&peer);
        pending_.push_back({TransportEvent::Kind::disconnected, vacate(peer)});
    }

    void take_probe(ByteView datagram, const Route& route) {
        commands_ += commands_per_newcomer;
        const auto is_its_echo = [&](const PeerSlot& slot) {
            return slot.selector && slot.selector->receive(datagram, route, now);
        };
        if (!(cookies_ ? answer_probe(datagram, route) : std::ranges::any_of(slots, is_its_echo))) {
            note_stray(route);
        }
    }

    bool answer_probe(ByteView datagram, const Route& route) {
        const std::optional<ProbeKey::Id> id = ProbeKey::id_in(datagram);
        const auto known = id ? probe_indexes_.find(*id) : probe_indexes_.end();
        if (known == probe_indexes_.end()) {
            return false;
        }
        PeerSlot& slot = slots[known->second];
        const auto answer = slot.responder->answer(datagram, route, slot.connection.route, now);
        if (!answer) {
            return false;
        }
        if (answer->moves) {
            migrate(known->second, route);
        }
        routes.send(route, answer->echo);
        return true;
    }

    void migrate(std::uint16_t index, const Route& route) {
        ConnectionId& connection = slots[index].connection;
        peer_indexes_.erase(connection);
        connection.route = route;
        // This client has just proved that the route is its own, so another peer there can only be stale.
        if (const auto stale = peer_indexes_.find(connection); stale != peer_indexes_.end()) {
            evict(host->peers[stale->second]);
        }
        peer_indexes_.emplace(connection, index);
    }

    void select_routes() {
        for (PeerSlot& slot : slots) {
            if (slot.selector) {
                slot.selector->update(
                    now, [this](const Route& route, ByteView probe) { routes.send(route, probe); });
                slot.connection.route = slot.selector->current();
            }
        }
    }

    void dispatch(const ENetEvent& event, const Handler& handle) {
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

    void deliver_pending(const Handler& handle) {
        for (const TransportEvent& event : std::exchange(pending_, {})) {
            handle(event);
        }
    }

    /// Drops the peers that have timed out or stopped acknowledging, and feeds the others' send queues.
    void update_peers() {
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

    std::optional<SynCookies> cookies_; ///< Set only in a listener.
    std::map<ConnectionId, std::uint16_t> peer_indexes_;
    std::map<ProbeKey::Id, std::uint16_t> probe_indexes_;
    WaitingRoom waiting_room_;
    std::vector<TransportEvent> pending_; ///< Events wait here, as the handler must not run inside ENet.
    std::uint64_t arrivals_ = 0;
    std::size_t commands_ = 0; ///< The work of this service so far, counted in commands.
};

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
        enet_peer_disconnect_later(enet_peer, 0);
    }
}

void Transport::drop(PeerId peer) {
    if (ENetPeer* const enet_peer = impl_->find(peer)) {
        const platform::EnetHook hook = impl_->enter_enet();
        hang_up(*enet_peer);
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
