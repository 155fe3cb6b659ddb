#pragma once

#include "shared/net/enet/command_filter.hpp"
#include "shared/net/enet/send_queue.hpp"
#include "shared/net/enet/syn_cookies.hpp"
#include "shared/net/enet/waiting_room.hpp"
#include "shared/net/route/route_selector.hpp"
#include "shared/net/transport.hpp"
#include "shared/platform/enet_hook.hpp"

#include <map>

// The inside of a Transport. transport_peers.cpp keeps the peers and drives ENet, and transport_datagrams.cpp
// stands between ENet and the socket.

namespace skerry::net {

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
        std::uint64_t bytes_sent = 0;              ///< Whole IP packets.
        std::uint64_t may_send_up_to = UINT64_MAX; ///< ENet's datagrams that would pass this are dropped.
    };

    /// The error is only the cause.
    static Result<std::unique_ptr<Impl>> open(const Address& address, std::size_t peers, bool is_listener);
    Impl(platform::UdpSocket udp, HostPtr enet_host, bool is_listener);

    /// Anything that may make ENet send or receive must hold what this returns.
    [[nodiscard]] platform::EnetHook enter_enet();
    void send(std::uint32_t peer, ByteView datagram) override;
    Received receive(std::span<std::uint8_t> buffer) override;
    void service(const Handler& handle);

    ENetPeer* find(PeerId id) const;
    PeerSlot& slot_of(const ENetPeer& peer) { return slots[peer.incomingPeerID]; }
    PeerSlot& occupy(const ENetPeer& peer);
    /// Frees the slot of a peer that ENet has reset, and returns the id that the peer had.
    PeerId vacate(const ENetPeer& peer);
    void start_waiting(const ENetPeer& peer);
    void stop_waiting(const ENetPeer& peer);
    void allow_migration(const ENetPeer& peer, const SessionKeys& keys);
    /// A disconnect makes the other end discard what it has read but not yet delivered. So no disconnect is
    /// sent while a goodbye or a refusal may still be waiting in a stalled peer's socket.
    static void hang_up(ENetPeer& peer);

    RouteSocket routes;
    std::vector<PeerSlot> slots; ///< Must outlive `host`, whose packets call back into the send queues.
    HostPtr host;
    StrayTraffic strays;
    Time now;

private:
    /// This bounds the work of one `service`, so that a flood cannot stall the tick.
    static constexpr std::size_t datagrams_per_service = 1024;
    /// Processing this many commands costs about as much as reading one datagram.
    static constexpr std::size_t commands_per_datagram = 8;
    static constexpr std::size_t commands_per_service = datagrams_per_service * commands_per_datagram;
    /// Answering an unknown sender or a probe, or giving a sender a peer, costs about as much as this many
    /// commands.
    static constexpr std::size_t commands_per_newcomer = 3 * commands_per_datagram;

    void note_stray(const Route& route) { strays = {strays.count + 1, routes.origin_of(route)}; }
    /// Removes unwanted commands from a datagram before ENet reads it. The size is 0 if none are left.
    Received filter_datagram(std::span<std::uint8_t> bytes, const Route& route);
    /// While a connection moves, the server's datagrams may still come by the route that it is leaving.
    const ENetPeer* server_peer_for(const EnetDatagram& datagram, const Route& route) const;
    /// Finds or creates the sender's peer. A client was answered before it had a peer, so its datagrams carry
    /// a ticket, which is replaced here with the peer's index for ENet.
    const ENetPeer* client_peer_for(EnetDatagram& datagram, const Route& route);
    void take_probe(ByteView datagram, const Route& route);
    bool answer_probe(ByteView datagram, const Route& route);
    void migrate(std::uint16_t index, const Route& route);
    void select_routes();

    const ENetPeer* accept(const ConnectionId& connection);
    void evict(ENetPeer& peer);
    void dispatch(const ENetEvent& event, const Handler& handle);
    void deliver_pending(const Handler& handle);
    /// Drops the peers that have timed out or stopped acknowledging, and feeds the others' send queues.
    void update_peers();

    std::optional<SynCookies> cookies_; ///< Set only in a listener.
    std::map<ConnectionId, std::uint16_t> peer_indexes_;
    std::map<ProbeKey::Id, std::uint16_t> probe_indexes_;
    WaitingRoom waiting_room_;
    std::vector<TransportEvent> pending_; ///< Events wait here, as the handler must not run inside ENet.
    std::uint64_t arrivals_ = 0;
    std::size_t commands_ = 0; ///< The work of this service so far, counted in commands.
};

} // namespace skerry::net
