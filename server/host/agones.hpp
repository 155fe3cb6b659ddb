#pragma once

#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"

#include <mutex>
#include <thread>

namespace skerry::host {

/// Keeps Agones' sidecar told, from a thread of its own: no tick waits for it.
class Agones {
public:
    /// How the loop stands.
    struct Pulse {
        std::optional<net::Time> at; ///< Absent before the first tick.
        bool used = false;           ///< Whether anyone has ever had a seat.
        bool over = false;
        std::string invite; ///< Empty until it has the address that Agones gave.
    };

    /// `linger` is how long a used session stays empty before it is over. A `public_address` wins over the
    /// address that Agones gives, and over its port too if it names one.
    Agones(std::uint16_t sidecar_port, std::chrono::seconds linger,
           std::optional<net::Endpoint> public_address = {});

    /// Call it on every tick: Agones is told that the server is healthy only while these keep coming.
    /// Gives true, once, when the session is over. Agones is about to hear so, and the caller must shut the
    /// door before it next listens, or a player could be seated in a server that is being deleted.
    bool pulse(net::Time now, bool occupied, std::string invite);
    /// Where players reach this server, once.
    std::optional<net::Endpoint> take_address();

private:
    void run(std::uint16_t sidecar_port, const std::stop_token& stop);
    Pulse latest_pulse();

    const std::chrono::seconds linger_;
    const std::optional<net::Endpoint> public_address_;
    std::optional<net::Time> empty_since_; ///< Present while a session that has been used is empty.
    std::mutex mutex_;
    Pulse pulse_;                          ///< Guarded by the mutex,
    std::optional<net::Endpoint> address_; ///< as is this.
    std::jthread thread_;                  ///< Last, so that it starts last and stops first.
};

} // namespace skerry::host
