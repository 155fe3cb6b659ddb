#pragma once

#include "server/host/telemetry/http.hpp"
#include "shared/net/address.hpp"
#include "shared/net/protocol.hpp"

#include <mutex>
#include <set>
#include <thread>

namespace skerry::host {

/// A client for the REST API of Agones' sidecar. Each call blocks for a second at most. The caller retries a
/// failed call, and the failure is logged once until that call succeeds again. Success means only that the
/// sidecar has queued the change, and the GameServer shows when it has been made.
class Sidecar {
public:
    Sidecar(std::uint16_t port, std::stop_token stop) : port_(port), stop_(std::move(stop)) {}

    bool ready() { return ask({"POST", "/ready", "{}"}).has_value(); }
    bool allocate() { return ask({"POST", "/allocate", "{}"}).has_value(); }
    bool health() { return ask({"POST", "/health", "{}"}).has_value(); }
    bool shutdown() { return ask({"POST", "/shutdown", "{}"}).has_value(); }
    bool annotate(std::string_view key, std::string_view value);
    /// Fetches the GameServer resource, as JSON.
    std::optional<std::string> game_server() { return ask({"GET", "/gameserver"}); }

private:
    std::optional<std::string> ask(const http::Request& request);

    std::uint16_t port_;
    std::stop_token stop_;
    std::set<std::string> failing_; ///< The paths whose last call failed.
};

/// The parts of its GameServer that this server needs. Whatever Agones has not filled in is empty, or 0.
struct GameServer {
    std::string state;
    std::string address;     ///< The address that Agones chose, which may be IPv6.
    std::string usable_host; ///< The same, or else the node's best address that an invite can hold.
    std::uint16_t port = 0;  ///< The port named "default", or else the first one.
    std::string invite;      ///< The value of the annotation that holds the invite.
};

GameServer parse_game_server(std::string_view json);

/// Reports the server's state to Agones' sidecar, from a thread of its own so that no tick waits for it.
class Agones {
public:
    /// The state of the event loop, as of its latest tick.
    struct LoopState {
        std::optional<core::Time> at; ///< It is absent before the first tick.
        bool used = false;            ///< Whether anyone has ever had a seat.
        bool over = false;
        std::string invite; ///< It is empty until it holds the address that Agones gave.
    };

    /// `linger` is how long a used session stays empty before it is over. A `public_address` wins over the
    /// address that Agones gives, and over its port too if it names one.
    Agones(std::uint16_t sidecar_port, std::chrono::seconds linger,
           std::optional<net::Endpoint> public_address = {});

    /// Call this on every tick, because Agones is told that the server is healthy only while the calls keep
    /// coming. It returns true, once, when the session is over. The caller must then shut the gateway before
    /// it next receives, or a player could be seated in a server that is being deleted.
    bool heartbeat(core::Time now, bool occupied, std::string invite);
    /// Returns the address at which players reach this server, once.
    std::optional<net::Endpoint> take_address();

private:
    void run(std::uint16_t sidecar_port, const std::stop_token& stop);
    LoopState latest_state();

    const std::chrono::seconds linger_;
    const std::optional<net::Endpoint> public_address_;
    std::optional<core::Time> empty_since_; ///< It is present while a used session is empty.
    std::mutex mutex_;
    LoopState state_; ///< The mutex guards this and the next member.
    std::optional<net::Endpoint> address_;
    std::jthread thread_; ///< It comes last, so that it starts last and stops first.
};

} // namespace skerry::host
