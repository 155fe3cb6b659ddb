#include "shared/net/transport.hpp"

#include "shared/core/ids.hpp"
#include "shared/net/enet.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace skerry::net {
namespace {

/// One call of enet_host_service reads at most this many datagrams, each of which may be a connect. With as
/// many peers kept free, ENet never has to turn one away.
constexpr std::size_t datagrams_per_call = 256;
constexpr std::size_t listener_peers = 2 * datagrams_per_call;
static_assert(listener_peers - datagrams_per_call >= 4 * core::max_seats);

/// The work of one `service`, so that a flood cannot stall the tick.
constexpr std::size_t datagrams_per_service = 1024;

/// Data that waits for a lost packet before it. A client sends little, but may be sent the largest map.
constexpr std::size_t listener_waiting_data = std::size_t{32} * 1024;
constexpr std::size_t client_waiting_data = std::size_t{8} * 1024 * 1024;

/// One tick of the largest horde overflows ENet's own 256 KiB. The system may grant less.
constexpr int socket_buffer_size = 2 * 1024 * 1024;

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
    host->intercept = screen_datagram;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, socket_buffer_size);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, socket_buffer_size);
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
        enet_uint32 connect_id = 0;
        std::optional<Time> deadline; ///< Absent once it is trusted.
        bool announced = false;       ///< The handler knows of it, and so is told when it goes.
    };

    Impl(HostPtr enet_host, std::size_t spare_peers)
        : host(std::move(enet_host)), occupants(host->peerCount), spare_peers_(spare_peers) {}

    ENetPeer* find(PeerId id) const {
        const std::size_t place = index_of(id) % (1U << place_bits);
        return id != PeerId::none && occupants[place].id == id ? &host->peers[place] : nullptr;
    }

    Occupant& occupant_of(const ENetPeer& peer) { return occupants[peer.incomingPeerID]; }

    /// A half-open connect raises no event, so an arrival is noticed by looking.
    Occupant& notice(const ENetPeer& peer) {
        Occupant& occupant = occupant_of(peer);
        if (occupant.id == PeerId::none || occupant.connect_id != peer.connectID) {
            const auto id = static_cast<PeerId>(++arrivals_ << place_bits | peer.incomingPeerID);
            occupant = {id, peer.connectID, now + unproven_limit};
        }
        return occupant;
    }

    void service(const Handler& handle) {
        for (std::size_t work = 0; work < datagrams_per_service;) {
            keep_door_open(handle);
            ENetEvent event;
            // It gives -1 for one oversized datagram or one failed send, neither of which is fatal.
            const int status = enet_host_service(host.get(), &event, 0);
            for (bool more = status > 0; more; more = enet_host_check_events(host.get(), &event) > 0) {
                dispatch(event, handle);
            }
            const std::size_t datagrams = std::exchange(host->totalReceivedPackets, 0);
            totals.bytes_received += std::exchange(host->totalReceivedData, 0);
            totals.bytes_sent += std::exchange(host->totalSentData, 0);
            if (status == 0 && datagrams == 0) {
                return;
            }
            work += datagrams + 1;
        }
    }

    HostPtr host;
    std::vector<Occupant> occupants;
    Statistics totals;
    Time now;

private:
    void dispatch(const ENetEvent& event, const Handler& handle) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            open_throttle(*event.peer);
            Occupant& occupant = notice(*event.peer);
            occupant.announced = true;
            handle({TransportEvent::Kind::connected, occupant.id});
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            handle({TransportEvent::Kind::received, occupant_of(*event.peer).id,
                    static_cast<Channel>(event.channelID),
                    ByteView(event.packet->data, event.packet->dataLength)});
            enet_packet_destroy(event.packet);
        } else {
            vacate(*event.peer, handle);
        }
    }

    void vacate(const ENetPeer& peer, const Handler& handle) {
        if (const Occupant gone = std::exchange(occupant_of(peer), {}); gone.announced) {
            handle({TransportEvent::Kind::disconnected, gone.id});
        }
    }

    /// Drops the unproven whose time is up, and then the oldest of them while peers are short.
    void keep_door_open(const Handler& handle) {
        std::size_t free_peers = 0;
        unproven_.clear();
        for (ENetPeer& peer : std::span(host->peers, host->peerCount)) {
            if (peer.state != ENET_PEER_STATE_DISCONNECTED) {
                const Occupant& occupant = notice(peer);
                if (occupant.deadline && now >= *occupant.deadline) {
                    hang_up(peer);
                } else if (occupant.deadline) {
                    unproven_.push_back(occupant.id);
                }
            }
            if (peer.state == ENET_PEER_STATE_DISCONNECTED) {
                vacate(peer, handle);
                ++free_peers;
            }
        }
        if (free_peers < spare_peers_) {
            evict_oldest(spare_peers_ - free_peers, handle);
        }
    }

    void evict_oldest(std::size_t count, const Handler& handle) {
        std::ranges::sort(unproven_);
        unproven_.resize(std::min(count, unproven_.size()));
        for (const PeerId id : unproven_) {
            if (ENetPeer* const peer = find(id)) {
                enet_peer_reset(peer);
                vacate(*peer, handle);
            }
        }
    }

    std::size_t spare_peers_;
    std::uint64_t arrivals_ = 0;
    std::vector<PeerId> unproven_;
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
    return Transport(std::make_unique<Impl>(std::move(*host), datagrams_per_call));
}

Result<Transport> Transport::dial_out(std::size_t max_peers) {
    auto host = make_host(nullptr, max_peers, client_waiting_data);
    if (!host) {
        return Error{"cannot open a UDP socket: " + host.error().message};
    }
    (*host)->duplicatePeers = 0; // No address may connect even once.
    return Transport(std::make_unique<Impl>(std::move(*host), 0));
}

void Transport::service(Time now, const Handler& handle) {
    impl_->now = now;
    impl_->service(handle);
}

void Transport::flush() {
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
    Impl::Occupant& occupant = impl_->notice(*peer);
    occupant.deadline.reset();
    occupant.announced = true;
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
    // A sequenced unreliable packet would be dropped whenever a later one overtook it.
    ENetPacket* const copy = enet_packet_create(
        packet.data(), packet.size(), unsequenced ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE);
    if (enet_peer_send(enet_peer, static_cast<enet_uint8>(channel), copy) != 0) {
        enet_packet_destroy(copy); // ENet owns it only after success.
    }
}

void Transport::trust(PeerId peer) {
    if (const ENetPeer* const enet_peer = impl_->find(peer)) {
        impl_->occupant_of(*enet_peer).deadline.reset();
    }
}

void Transport::close(PeerId peer) {
    if (ENetPeer* const enet_peer = impl_->find(peer)) {
        std::optional<Time>& deadline = impl_->occupant_of(*enet_peer).deadline;
        deadline = deadline.value_or(impl_->now + unproven_limit);
        enet_peer_disconnect_later(enet_peer, 0);
    }
}

void Transport::drop(PeerId peer) {
    if (ENetPeer* const enet_peer = impl_->find(peer)) {
        hang_up(*enet_peer);
        impl_->occupant_of(*enet_peer) = {};
    }
}

std::size_t Transport::peer_count() const {
    return std::ranges::count(impl_->occupants, true, &Impl::Occupant::announced);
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

std::intptr_t Transport::socket() const {
    return impl_->host->socket;
}

} // namespace skerry::net
