#pragma once

#include "shared/core/names.hpp"
#include "shared/net/wire.hpp"

#include <string>

namespace skerry::net {

/// Why a connection ended. The values up to `over_limit` are the server's refusals, and cross the wire.
enum class EndReason : std::uint8_t {
    refused, ///< For a reason that this release does not know.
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
    lost, ///< It had joined, and then the other end fell silent.
    quit,
    wrong_server, ///< Its key is not the one in the invite, or the one that was pinned.
    bad_profile,
};
constexpr auto names_of(EndReason /*tag*/) {
    return core::names("refused", "version", "wrong_invite", "full", "kicked", "banned", "stopping",
                       "replaced", "bad_message", "over_limit", "name_not_found", "no_answer", "lost", "quit",
                       "wrong_server", "bad_profile");
}

struct Ending {
    EndReason reason{};
    /// Plain text: the server's own words, the name or address that failed, or the way on.
    std::string detail;
    std::uint32_t server_protocol = protocol_version;

    /// For the player: what happened, and what to do about it.
    std::string message() const;
    int exit_status() const;
    /// Whether the path failed, so that connecting again may take the seat back.
    bool worth_retrying() const;

    bool operator==(const Ending&) const = default;
};

} // namespace skerry::net
