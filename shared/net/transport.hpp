#pragma once

#include "shared/net/protocol.hpp"
#include "shared/net/route/route_socket.hpp"

#include <functional>
#include <memory>

namespace skerry::net {

struct SessionKeys;

/// Identifies a peer. A transport never reuses an id, so a message to a stale id reaches nobody.
enum class PeerId : std::uint64_t { none = 0 }; // NOLINT(performance-enum-size): an open range of ids

struct TransportEvent {
    enum class Kind : std::uint8_t { connected, received, disconnected };

    Kind kind{};
    PeerId peer{};
    Channel channel{};
    ByteView bytes; ///< Valid only until the handler returns.
};

/// A listener drops a peer that is not trusted by this time, which is 3 s less some room for a late tick.
constexpr Milliseconds unproven_limit{2900};

/// Counts the datagrams that were discarded or came from untrusted peers, so that a flood can be reported.
struct StrayTraffic {
    std::uint64_t count = 0;
    Address latest; ///< The sender of the last such datagram, which may be forged.
};

/// A RouteSocket with ENet's connections on it, for both server and client. It guards against the weaknesses
/// of ENet that docs/contributors/enet.md lists. It carries raw packets: sealing them is up to the caller.
class Transport {
public:
    using Handler = std::function<void(const TransportEvent&)>;

    static Result<Transport> listen(const Address& address);
    /// Opens a client's transport, which can `connect` but accepts no connections.
    static Result<Transport> open_client(std::size_t max_peers);

    ~Transport();
    Transport(Transport&& other) noexcept;
    Transport& operator=(Transport&& other) noexcept;

    /// Receives and sends without blocking. The work is bounded, however much is waiting. The handler may
    /// call any other method of the transport.
    void service(Time now, const Handler& handle);
    void flush();
    /// Blocks until a datagram arrives, or until `limit` has passed.
    void wait(Milliseconds limit);

    PeerId connect(const Address& address) { return connect_by({address}); }
    PeerId connect_by(const Route& route);
    /// Queues a packet for the next `service` or `flush`. The packet is discarded if the peer has gone.
    void send(PeerId peer, Channel channel, ByteView packet);
    /// Counts all that the peer has been sent, as whole IP packets, including what ENet adds and resends.
    std::uint64_t bytes_sent_to(PeerId peer) const;
    /// Lets that count grow by only this much, until the next call or `close`. A datagram that would pass it
    /// is dropped, as if the network had lost it.
    void allow(PeerId peer, std::uint64_t bytes);
    /// Exempts a peer from `unproven_limit` and from eviction by newcomers. Until it is trusted, a peer can
    /// send only a few small messages on the control channel.
    void trust(PeerId peer);
    /// Lets the connection move from one route to another, by probes that these keys authenticate. Both ends
    /// call this after their handshake. The client then chooses the route, and the listener follows.
    void allow_migration(PeerId peer, const SessionKeys& keys);
    /// Gives a client another route to choose from, once migration is allowed.
    void add_route(PeerId peer, const Route& route);
    /// Disconnects once the control channel's packets have arrived, or after `unproven_limit` at the latest.
    void close(PeerId peer);
    /// Disconnects at once, and raises no event.
    void drop(PeerId peer);

    /// Counts the peers that are connected or still closing.
    std::size_t peer_count() const;
    Route route_of(PeerId peer) const;
    /// Whether a client's probes go unanswered on the route in use, with no other route to move to.
    bool route_is_failing(PeerId peer) const;
    /// Returns the peer's address for the log. See RouteSocket::origin_of.
    Address address_of(PeerId peer) const;
    Address local_address() const;
    /// The round trip is that of `peer`, but the byte counts are for the whole transport.
    Statistics statistics(PeerId peer) const;
    StrayTraffic strays() const;
    /// Returns the socket for an event loop to wait on. The transport still owns it.
    std::intptr_t socket() const;
    /// Gives the socket layer, through which a relay is used. It stays in place when the transport is moved.
    RouteSocket& routes();
    const RouteSocket& routes() const;

private:
    class Impl;
    explicit Transport(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

} // namespace skerry::net
