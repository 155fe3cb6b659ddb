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
        std::optional<net::Time> at;          ///< Absent before the first tick.
        std::optional<net::Time> empty_since; ///< Present while a session that has been used is empty.
        std::string invite;                   ///< Empty until it has the address that Agones gave.
    };

    /// `linger` is how long a used session stays empty before it is over.
    Agones(std::uint16_t sidecar_port, std::chrono::seconds linger);

    /// Call it on every tick: Agones is told that the server is healthy only while these keep coming.
    void pulse(net::Time now, bool occupied, std::string invite);
    /// Where players reach this server, once.
    std::optional<net::Endpoint> take_address();

private:
    void run(std::uint16_t sidecar_port, std::chrono::seconds linger, const std::stop_token& stop);
    Pulse latest_pulse();

    bool used_ = false;
    std::mutex mutex_;
    Pulse pulse_;                          ///< Guarded by the mutex,
    std::optional<net::Endpoint> address_; ///< as is this.
    std::jthread thread_;                  ///< Last, so that it starts last and stops first.
};

} // namespace skerry::host
