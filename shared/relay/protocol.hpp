#pragma once

#include "shared/core/bytes.hpp"
#include "shared/core/clock.hpp"
#include "shared/net/address.hpp"

#include <functional>
#include <string>

// What a relay, a host and a friend agree on. docs/contributors/relay-protocol.md gives the bytes.

namespace skerry::relay {

using core::Time;
using net::Address;

constexpr std::uint8_t protocol_version = 1;
constexpr std::uint16_t default_port = 7441;

/// Every datagram starts with this byte. ENet would read it as having the flag for compression, which Skerry
/// never uses, so one socket can carry both protocols.
constexpr std::uint8_t marker = 'R';
/// The marker, the version, the kind and a token. This is all that a forwarded datagram gains.
constexpr std::size_t header_size = 11;
constexpr std::size_t max_payload = 1200;
constexpr std::size_t max_datagram = header_size + max_payload;
/// A relay asks a host about no more callers than this, and a host answers no more.
constexpr int max_knocks_per_second = 200;

/// A random number that names a registration or a session. Someone who is not on the path cannot guess it,
/// and so cannot forge either side's datagrams.
enum class Token : std::uint64_t {};

/// Where a registration or a call stands. An end never gives up, so any state may later become `ready`.
enum class Status : std::uint8_t {
    trying,
    ready,
    no_answer,      ///< The relay says nothing.
    wrong_version,  ///< The relay speaks another version of this protocol.
    full,           ///< The relay has reached one of its limits.
    not_allowed,    ///< The relay serves only certain hosts, and not this one. Only a host is told this.
    not_registered, ///< The relay does not know the host. This and the rest are only for a friend.
    host_silent,    ///< The relay answers, but the host does not answer through it.
    invite_refused, ///< The host does not know the invite's secret.
};

/// Returns the enumerator's own name, for JSON and logs.
std::string_view name_of(Status status);
/// Returns a clause for the user, such as "the relay does not answer".
std::string_view describe(Status status);

/// Sends one datagram from the game's own socket. The bytes are valid only during the call.
using Send = std::function<void(const Address& to, ByteView datagram)>;

inline bool is_relay_datagram(ByteView datagram) {
    return !datagram.empty() && datagram[0] == marker;
}

/// A datagram that came through the relay. The payload is a part of the datagram that was received.
struct Forwarded {
    Token session{};
    ByteView payload;
};

/// The other end of a session, at the address that the relay sees. Each end sends there to open its own NAT.
struct Introduction {
    Token session{};
    Address address;
};

} // namespace skerry::relay
