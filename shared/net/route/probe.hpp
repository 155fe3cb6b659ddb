#pragma once

#include "shared/net/route/route.hpp"
#include "shared/net/secure/seal.hpp"

// Probes find out which routes work, and move a connection from one to another beneath ENet.
//
//   'P' | version | kind | connection id (8) | counter (4) | cookie (8) | tag (16)
//
// Numbers are little-endian. The tag is BLAKE2b-128, under the probe key, of all that precedes it.

namespace skerry::net {

/// ENet would read this first byte as having the flag for compression, which Skerry never uses.
constexpr std::uint8_t probe_marker = 'P';
constexpr std::uint8_t probe_version = 1;

inline bool is_probe_datagram(ByteView datagram) {
    return !datagram.empty() && datagram[0] == probe_marker;
}

/// This has the kind 0 and nothing more. It opens the sender's NAT, and whoever receives it discards it.
constexpr std::array<std::uint8_t, 3> punch_datagram{probe_marker, probe_version, 0};

struct Probe {
    enum class Kind : std::uint8_t {
        test = 1,      ///< The client asks whether this route works.
        select,        ///< It asks the same, and wants the connection on this route.
        echo,          ///< The server answers on a route that the connection is not on.
        echo_selected, ///< The server answers on the connection's route.
    };

    Kind kind = Kind::test;
    std::uint32_t counter = 0; ///< The client counts its probes over all routes, and an echo repeats it.
    std::uint64_t cookie = 0;  ///< An echo gives it, and the next probe on that route returns it.

    /// Reads a probe without checking its tag, as only a reader of packet captures should.
    static std::optional<Probe> unverified(ByteView datagram);

    bool is_echo() const { return kind >= Kind::echo; }
    bool operator==(const Probe&) const = default;
};

/// Authenticates the probes of one connection. Its id depends only on the keys that a key log holds.
class ProbeKey {
public:
    using Id = std::array<std::uint8_t, 8>;

    explicit ProbeKey(const SessionKeys& keys);

    /// Returns the connection that a probe claims to belong to, or nothing if this is not a probe.
    static std::optional<Id> id_in(ByteView datagram);
    const Id& id() const { return id_; }

    Bytes encode(const Probe& probe) const;
    /// Fails if the probe is forged, damaged or another connection's. It does not detect a replay.
    std::optional<Probe> decode(ByteView datagram) const;

private:
    Key key_{};
    Id id_{};
};

/// The server's side of one connection's probes. It remembers no routes: a cookie proves the way back.
class ProbeResponder {
public:
    struct Answer {
        Bytes echo;         ///< It is as long as the probe, and goes back by the route that the probe took.
        bool moves = false; ///< The connection is to move to that route.
    };

    explicit ProbeResponder(const SessionKeys& keys) : key_(keys) {}

    const ProbeKey::Id& id() const { return key_.id(); }
    /// Returns nothing for a probe that is forged or replayed.
    std::optional<Answer> answer(ByteView datagram, const Route& from, const Route& current, Time now);

private:
    ProbeKey key_;
    RouteCookies cookies_;
    ReplayWindow window_;
    std::uint32_t newest_selection_ = 0;
};

} // namespace skerry::net
