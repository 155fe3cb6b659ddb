#pragma once

#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"

#include <functional>
#include <memory>

namespace skerry::net {

/// Never reused by one transport, so a stale id reaches nobody.
enum class PeerId : std::uint64_t { none = 0 }; // NOLINT(performance-enum-size): an open range of ids

struct TransportEvent {
    enum class Kind : std::uint8_t { connected, received, disconnected };

    Kind kind{};
    PeerId peer{};
    Channel channel{};
    ByteView bytes; ///< Lasts until the handler returns.
};

/// A peer that the listener has not come to trust by then is dropped: within 3 s, with room for a late tick.
constexpr Milliseconds unproven_limit{2900};

/// Datagrams that were of no use, or came from no trusted peer.
struct Strays {
    std::uint64_t count = 0;
    Address latest; ///< What the last one gave as its sender, which may be forged.
};

/// ENet, with its traps closed. docs/security.md lists them.
class Transport {
public:
    using Handler = std::function<void(const TransportEvent&)>;

    static Result<Transport> listen(const Address& address);
    /// For a client: it can `connect`, and nobody can connect to it.
    static Result<Transport> dial_out(std::size_t max_peers);

    ~Transport();
    Transport(Transport&& other) noexcept;
    Transport& operator=(Transport&& other) noexcept;

    /// Receives and sends without blocking, and stops at a bound however much is waiting. The handler may use
    /// everything else here.
    void service(Time now, const Handler& handle);
    void flush();
    /// Blocks until a datagram arrives, or for `limit`.
    void wait(Milliseconds limit);

    PeerId connect(const Address& address);
    /// Queues a packet for the next `service` or `flush`. It is lost if the peer has gone.
    void send(PeerId peer, Channel channel, ByteView packet);
    /// Exempts a caller from `unproven_limit` and from making room for newcomers. Until then it can send only
    /// a few small messages, on the control channel.
    void trust(PeerId peer);
    /// Disconnects once what was sent on the control channel has arrived, or else after `unproven_limit`.
    void close(PeerId peer);
    /// Disconnects now, with no event.
    void drop(PeerId peer);

    /// Those that are connected or still closing.
    std::size_t peer_count() const;
    Address address_of(PeerId peer) const;
    Address local_address() const;
    /// The round trip is the peer's, and the bytes are the whole transport's.
    Statistics statistics(PeerId peer) const;
    Strays strays() const;
    /// For an event loop to wait on. It stays the transport's to close.
    std::intptr_t socket() const;

private:
    class Impl;
    explicit Transport(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

} // namespace skerry::net
