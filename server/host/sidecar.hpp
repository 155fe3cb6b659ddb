#pragma once

#include "server/host/http.hpp"

#include <set>

namespace skerry::host {

/// The REST API of Agones' sidecar. Each call blocks for a second at most. A failure is the caller's to
/// retry, and is logged once until that call has succeeded again. Success means only that the sidecar has
/// queued the change: the GameServer shows when it has been made.
class Sidecar {
public:
    Sidecar(std::uint16_t port, std::stop_token stop) : port_(port), stop_(std::move(stop)) {}

    bool ready() { return ask({"POST", "/ready", "{}"}).has_value(); }
    bool allocate() { return ask({"POST", "/allocate", "{}"}).has_value(); }
    bool health() { return ask({"POST", "/health", "{}"}).has_value(); }
    bool shutdown() { return ask({"POST", "/shutdown", "{}"}).has_value(); }
    bool annotate(std::string_view key, std::string_view value);
    /// The GameServer, as JSON.
    std::optional<std::string> game_server() { return ask({"GET", "/gameserver"}); }

private:
    std::optional<std::string> ask(const http::Request& request);

    std::uint16_t port_;
    std::stop_token stop_;
    std::set<std::string> failing_; ///< Paths.
};

/// What this server needs to know of its GameServer. What Agones has not filled in is empty, or 0.
struct GameServer {
    std::string state;
    std::string address;     ///< Agones' own choice, which may be IPv6.
    std::string usable_host; ///< That, or else the best of the node's addresses that an invite can hold.
    std::uint16_t port = 0;  ///< The one named "default", or else the first.
    std::string invite;      ///< The annotation.
};

GameServer parse_game_server(std::string_view json);

} // namespace skerry::host
