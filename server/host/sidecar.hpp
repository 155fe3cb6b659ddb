#pragma once

#include "server/host/http.hpp"

#include <set>

namespace skerry::host {

/// The REST API of Agones' sidecar. Each call blocks for a second at most. A failure is the caller's to
/// retry, and is logged once until that call has succeeded again.
class Sidecar {
public:
    Sidecar(std::uint16_t port, std::stop_token stop) : port_(port), stop_(std::move(stop)) {}

    bool ready() { return ask({"POST", "/ready", "{}"}).has_value(); }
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

/// A GameServer's address, with the port named "default" or else the first. Absent until it has both.
std::optional<net::Endpoint> endpoint_of_game_server(std::string_view json);

} // namespace skerry::host
