#include "shared/net/transport.hpp"

#include "shared/core/ids.hpp"
#include "shared/net/backlog.hpp"
#include "shared/net/cookies.hpp"
#include "shared/net/crypto.hpp"
#include "shared/net/screen.hpp"
#include "shared/net/socket_buffer.hpp"
#include "shared/net/waiting_room.hpp"

#include <algorithm>
#include <cerrno>
#include <map>
#include <system_error>
#include <utility>

namespace skerry::net {
namespace {

constexpr std::size_t listener_peers = WaitingRoom::capacity + 2 * core::max_seats;

/// The work of one `service`, so that a flood cannot stall the tick.
constexpr std::size_t datagrams_per_service = 1024;
/// So many commands cost about as much as reading a datagram does.
constexpr std::size_t commands_per_datagram = 8;
/// To answer a sender that has no peer, or to give it one, costs about as much as this many commands.
constexpr std::size_t commands_per_newcomer = 3 * commands_per_datagram;

/// Data that waits for a lost packet before it. A client sends little, but may be sent the largest map.
constexpr std::size_t listener_waiting_data = std::size_t{32} * 1024;
constexpr std::size_t client_waiting_data = std::size_t{8} * 1024 * 1024;

/// The low bits of a PeerId are its place in ENet's array, and the rest count arrivals.
constexpr unsigned place_bits = 16;

using HostPtr = std::unique_ptr<ENetHost, void (*)(ENetHost*)>;

Result<HostPtr> make_host(const ENetAddress* address, std::size_t peers, std::size_t waiting_data) {
    start_enet();
    HostPtr host(enet_host_create(address, peers, channel_count, 0, 0), enet_host_destroy);
    if (!host) {
        return Error{std::generic_category().message(errno)};
    }
    host->mtu = max_datagram;
    for (ENetPeer& peer : std::span(host->peers, peers)) {
        peer.mtu = max_datagram;
    }
    host->maximumPacketSize = max_reliable_message + seal_overhead;
    host->maximumWaitingData = waiting_data;
    // Each connect carries this. ENet's own is the wall clock plus an address on the heap.
    std::array<std::uint8_t, sizeof(host->randomSeed)> seed{};
    fill_randomly(seed);
    host->randomSeed = std::bit_cast<enet_uint32>(seed);
    // Or a forged sender could have one answer go to a whole network.
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    enlarge_buffers(host->socket);
    return host;
}

/// Left alone, the throttle drops unreliable packets whenever the round trip rises.
void open_throttle(ENetPeer& peer) {
    enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                 0);
    peer.packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
}

/// A disconnect makes the other end throw away what it has read but not yet handed on. So none is sent after
/// a goodbye or a refusal that a stalled peer may still find in its socket.
void hang_up(ENetPeer& peer) {
    if (peer.reliableDataInTransit > 0) {
        enet_peer_reset(&peer);
    } else {
        enet_peer_disconnect_now(&peer, 0);
    }
}

} // namespace

class Transport::Impl {
public:
    /// Who is in one of ENet's peers.
    struct Occupant {
        PeerId id = PeerId::none;
        Origin origin;                ///< Only a listener's peers have one.
        std::optional<Time> deadline; ///< Present while it is in the waiting room.
        Screen screen;
        Backlog backlog;
    };

    Impl(HostPtr enet_host, std::optional<Cookies> cookies)
        : occupants(enet_host->peerCount), host(std::move(enet_host)), cookies_(cookies) {
        // A host has no field for its owner, and a peer has.
        host->peers->data = this;
        host->intercept = [](ENetHost* receiver, ENetEvent* /*event*/) {
            return static_cast<Impl*>(receiver->peers->data)->lets_through() ? 0 : 1;
        };
    }

    ENetPeer* find(PeerId id) const {
        const std::size_t place = index_of(id) % (1U << place_bits);
        return id != PeerId::none && occupants[place].id == id ? &host->peers[place] : nullptr;
    }

    Occupant& occupant_of(const ENetPeer& peer) { return occupants[peer.incomingPeerID]; }

    Occupant& occupy(const ENetPeer& peer) {
        vacate(peer);
        occupant_of(peer).id = static_cast<PeerId>(++arrivals_ << place_bits | peer.incomingPeerID);
        return occupant_of(peer);
    }

    /// For a peer that ENet has reset. Gives the id that it had.
    PeerId vacate(const ENetPeer& peer) {
        Occupant& occupant = occupant_of(peer);
        stop_waiting(peer);
        places_.erase(occupant.origin);
        return std::exchange(occupant, {}).id;
    }

    void start_waiting(const ENetPeer& peer) {
        if (Occupant& occupant = occupant_of(peer); !occupant.deadline) {
            occupant.deadline = now + unproven_limit;
            waiting_room_.add(peer.incomingPeerID, from_enet(peer.address));
        }
    }

    void stop_waiting(const ENetPeer& peer) {
        if (std::exchange(occupant_of(peer).deadline, std::nullopt)) {
            waiting_room_.remove(peer.incomingPeerID);
        }
    }

    void service(const Handler& handle) {
        for (std::size_t work = 0; work < datagrams_per_service;) {
            steady_enet_clock();
            tend_peers();
            tell_news(handle);
            ENetEvent event;
            // It gives -1 for one oversized datagram or one failed send, neither of which is fatal.
            const int status = enet_host_service(host.get(), &event, 0);
            for (bool more = status > 0; more; more = enet_host_check_events(host.get(), &event) > 0) {
                dispatch(event, handle);
            }
            tell_news(handle);
            const std::size_t datagrams = std::exchange(host->totalReceivedPackets, 0);
            totals.bytes_received += std::exchange(host->totalReceivedData, 0);
            totals.bytes_sent += std::exchange(host->totalSentData, 0);
            if (status == 0 && datagrams == 0) {
                return;
            }
            work += 1 + datagrams + std::exchange(commands_, 0) / commands_per_datagram;
        }
    }

    std::vector<Occupant> occupants; ///< Before the host, whose packets report to the backlogs as they go.
    HostPtr host;
    Statistics totals;
    Strays strays;
    Time now;

private:
    /// Sees each datagram before ENet does, and takes out of it whatever ENet must not see.
    bool lets_through() {
        std::optional<EnetDatagram> datagram =
            EnetDatagram::parse({host->receivedData, host->receivedDataLength});
        const ENetPeer* peer = nullptr;
        if (datagram) {
            peer = cookies_ ? caller_of(*datagram) : callee_of(*datagram);
        }
        std::size_t passed = 0;
        if (peer != nullptr) {
            Occupant& occupant = occupant_of(*peer);
            host->receivedDataLength = datagram->keep_only([&](const EnetCommand& command) {
                // ENet would take the sent time in a cookie for a round trip.
                const bool passes = occupant.screen.passes(command, *peer) &&
                                    !(cookies_ && cookies_->is_returned_by(command, occupant.origin, now));
                passed += passes ? 1 : 0;
                if (passes && command.kind() == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE &&
                    command.fields.header.channelID == index_of(Channel::reliable)) {
                    occupant.backlog.note_acknowledgement(host->serviceTime);
                }
                return passes;
            });
            commands_ += passed;
        }
        if (passed == 0 || occupant_of(*peer).deadline) {
            strays = {strays.count + 1, from_enet(host->receivedAddress)};
        }
        return passed > 0;
    }

    const ENetPeer* callee_of(const EnetDatagram& datagram) const {
        const std::size_t place = datagram.recipient() & ENET_PROTOCOL_MAXIMUM_PEER_ID;
        const bool known = place < occupants.size() && occupants[place].id != PeerId::none &&
                           from_enet(host->peers[place].address) == from_enet(host->receivedAddress);
        return known ? &host->peers[place] : nullptr;
    }

    /// A caller was answered before it had a peer, so its datagrams name a ticket, and ENet must be told
    /// which peer that is.
    const ENetPeer* caller_of(EnetDatagram& datagram) {
        const Origin origin{host->receivedAddress.host, host->receivedAddress.port, datagram.recipient()};
        const auto has_cookie = [&](const EnetCommand& command) {
            return cookies_->is_returned_by(command, origin, now);
        };
        const ENetPeer* peer = nullptr;
        if (const auto known = places_.find(origin); known != places_.end()) {
            peer = &host->peers[known->second];
        } else if (has_cookie(datagram.commands().front())) {
            commands_ += commands_per_newcomer;
            peer = take_in(origin);
        } else {
            commands_ += commands_per_newcomer;
            cookies_->answer(*host, origin, datagram, now);
        }
        if (peer != nullptr) {
            datagram.readdress(peer->incomingPeerID);
        }
        return peer;
    }

    const ENetPeer* take_in(const Origin& origin) {
        if (!waiting_room_.lets_in(from_enet(host->receivedAddress), now)) {
            return nullptr;
        }
        while (waiting_room_.is_full()) {
            ENetPeer& evicted = host->peers[waiting_room_.next_to_go()];
            enet_peer_reset(&evicted);
            news_.push_back({TransportEvent::Kind::disconnected, vacate(evicted)});
        }
        const auto vacant = std::ranges::find(occupants, PeerId::none, &Occupant::id);
        if (vacant == occupants.end()) {
            return nullptr;
        }
        ENetPeer& peer = host->peers[vacant - occupants.begin()];
        adopt_peer(peer, host->receivedAddress, origin.remote_peer(), origin.session());
        open_throttle(peer);
        occupy(peer).origin = origin;
        places_.emplace(origin, peer.incomingPeerID);
        start_waiting(peer);
        news_.push_back({TransportEvent::Kind::connected, vacant->id});
        return &peer;
    }

    void dispatch(const ENetEvent& event, const Handler& handle) {
        const PeerId id = occupant_of(*event.peer).id;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            open_throttle(*event.peer);
            news_.push_back({TransportEvent::Kind::connected, id});
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            news_.push_back({TransportEvent::Kind::disconnected, vacate(*event.peer)});
        }
        tell_news(handle);
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            if (find(id) != nullptr) {
                handle({TransportEvent::Kind::received, id, static_cast<Channel>(event.channelID),
                        ByteView(event.packet->data, event.packet->dataLength)});
            }
            enet_packet_destroy(event.packet);
        }
    }

    void tell_news(const Handler& handle) {
        for (const TransportEvent& event : std::exchange(news_, {})) {
            handle(event);
        }
    }

    /// Drops the peers whose time is up or who take nothing, and moves the others' backlogs along.
    void tend_peers() {
        for (std::size_t place = 0; place < occupants.size(); ++place) {
            Occupant& occupant = occupants[place];
            if (occupant.id == PeerId::none) {
                continue;
            }
            ENetPeer& peer = host->peers[place];
            if ((occupant.deadline && now >= *occupant.deadline) || occupant.backlog.has_overflowed()) {
                hang_up(peer);
            }
            if (peer.state == ENET_PEER_STATE_DISCONNECTED) {
                news_.push_back({TransportEvent::Kind::disconnected, vacate(peer)});
            } else {
                occupant.backlog.feed(peer);
            }
        }
    }

    std::optional<Cookies> cookies_; ///< A listener has them.
    std::map<Origin, std::uint16_t> places_;
    WaitingRoom waiting_room_;
    std::vector<TransportEvent> news_; ///< For the handler, which must not be called from inside ENet.
    std::uint64_t arrivals_ = 0;
    std::size_t commands_ = 0; ///< The work that ENet's count of datagrams does not show.
};

Transport::Transport(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Transport::~Transport() = default;
Transport::Transport(Transport&& other) noexcept = default;
Transport& Transport::operator=(Transport&& other) noexcept = default;

Result<Transport> Transport::listen(const Address& address) {
    const ENetAddress local = to_enet(address);
    auto host = make_host(&local, listener_peers, listener_waiting_data);
    if (!host) {
        return Error{"cannot listen on UDP " + address.text() + ": " + host.error().message};
    }
    return Transport(std::make_unique<Impl>(std::move(*host), Cookies()));
}

Result<Transport> Transport::dial_out(std::size_t max_peers) {
    auto host = make_host(nullptr, max_peers, client_waiting_data);
    if (!host) {
        return Error{"cannot open a UDP socket: " + host.error().message};
    }
    return Transport(std::make_unique<Impl>(std::move(*host), std::nullopt));
}

void Transport::service(Time now, const Handler& handle) {
    impl_->now = now;
    impl_->service(handle);
}

void Transport::flush() {
    steady_enet_clock();
    enet_host_flush(impl_->host.get());
}

void Transport::wait(Milliseconds limit) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    enet_socket_wait(impl_->host->socket, &condition,
                     static_cast<enet_uint32>(std::max(limit, Milliseconds{}).count()));
}

PeerId Transport::connect(const Address& address) {
    const ENetAddress remote = to_enet(address);
    const ENetPeer* const peer = enet_host_connect(impl_->host.get(), &remote, channel_count, 0);
    if (peer == nullptr) {
        return PeerId::none;
    }
    Impl::Occupant& occupant = impl_->occupy(*peer);
    occupant.screen.allow(server_allowance);
    return occupant.id;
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
        impl_->occupant_of(*enet_peer).backlog.send(*enet_peer, packet);
        return;
    }
    // A sequenced unreliable packet would be dropped whenever a later one overtook it.
    const enet_uint32 flags = unsequenced ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
    send_or_free(*enet_peer, channel, enet_packet_create(packet.data(), packet.size(), flags));
}

void Transport::trust(PeerId peer) {
    if (const ENetPeer* const enet_peer = impl_->find(peer)) {
        impl_->stop_waiting(*enet_peer);
        impl_->occupant_of(*enet_peer).screen.allow(client_allowance);
    }
}

void Transport::close(PeerId peer) {
    if (ENetPeer* const enet_peer = impl_->find(peer)) {
        impl_->start_waiting(*enet_peer);
        enet_peer_disconnect_later(enet_peer, 0);
    }
}

void Transport::drop(PeerId peer) {
    if (ENetPeer* const enet_peer = impl_->find(peer)) {
        hang_up(*enet_peer);
        impl_->vacate(*enet_peer);
    }
}

std::size_t Transport::peer_count() const {
    return impl_->occupants.size() - std::ranges::count(impl_->occupants, PeerId::none, &Impl::Occupant::id);
}

Address Transport::address_of(PeerId peer) const {
    const ENetPeer* const enet_peer = impl_->find(peer);
    return enet_peer == nullptr ? Address{} : from_enet(enet_peer->address);
}

Address Transport::local_address() const {
    return from_enet(impl_->host->address);
}

Statistics Transport::statistics(PeerId peer) const {
    Statistics statistics = impl_->totals;
    if (const ENetPeer* const enet_peer = impl_->find(peer)) {
        statistics.round_trip = Milliseconds(enet_peer->roundTripTime);
        statistics.round_trip_variance = Milliseconds(enet_peer->roundTripTimeVariance);
    }
    return statistics;
}

Strays Transport::strays() const {
    return impl_->strays;
}

std::intptr_t Transport::socket() const {
    return impl_->host->socket;
}

} // namespace skerry::net
