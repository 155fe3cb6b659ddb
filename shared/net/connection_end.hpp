#pragma once

#include "shared/core/ids.hpp"
#include "shared/net/protocol.hpp"

#include <string>

namespace skerry::net {

/// Why a connection ended. The values up to `over_limit` are the server's refusals, and cross the wire.
enum class EndReason : std::uint8_t {
    refused, ///< The server gave a reason that this release does not know.
    version,
    wrong_invite,
    full,
    kicked,
    banned,
    stopping,
    replaced,
    bad_message,
    over_limit,

    name_not_found,
    no_answer,
    lost, ///< The client had joined, and then the other end fell silent.
    quit,
    wrong_server, ///< The server's key differs from the one in the invite or the pin.
    bad_profile,
};
constexpr auto names_of(EndReason /*tag*/) {
    return core::names("refused", "version", "wrong_invite", "full", "kicked", "banned", "stopping",
                       "replaced", "bad_message", "over_limit", "name_not_found", "no_answer", "lost", "quit",
                       "wrong_server", "bad_profile");
}

/// How a connection ended. The server sends this as a refusal, and the client shows it to the player.
struct ConnectionEnd {
    EndReason reason{};
    /// The server's explanation, the name or address that failed, or advice for the player, in plain text.
    std::string detail;
    std::uint32_t server_protocol = protocol_version;

    /// Tells the player what happened and what to do about it.
    std::string message() const;
    int exit_status() const;
    /// Whether the network failed, in which case connecting again may take the seat back.
    bool worth_retrying() const;

    bool operator==(const ConnectionEnd&) const = default;
};

} // namespace skerry::net
