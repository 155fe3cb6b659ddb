#pragma once

#include "shared/core/clock.hpp"
#include "shared/net/invite.hpp"

#include <vector>

namespace skerry::relay_server {

/// What a relay's owner may set. A limit for each address counts a whole IPv6 /48 as one address.
struct Limits {
    int hosts = 256;
    int hosts_per_address = 8;
    int sessions = 1024;
    int sessions_per_host = 128;
    int sessions_per_address = 32;
    /// The largest horde sends each player about 3 Mbit/s. A friend may send a quarter of this rate.
    int session_mbit = 8;
    int host_mbit = 64;
    int total_mbit = 256;
    int idle_seconds = 30;
    /// If this is empty, any host may register.
    std::vector<net::Fingerprint> allowed;
};

/// A shorter time would drop a host that had lost only two renewals.
constexpr int min_idle_seconds = 15;

/// Allows a rate of traffic on average, and a quarter of a second's worth at once after a lull.
class Bandwidth {
public:
    explicit Bandwidth(std::int64_t kbit_per_second) : kbit_per_second_(kbit_per_second) {}

    bool has_room(core::Time now) const { return paid_until_ < now + Milliseconds{250}; }

    void spend(std::size_t datagram_size, core::Time now) {
        // A small datagram costs as much work as a large one, so it is not allowed to be almost free.
        const auto bytes = static_cast<std::int64_t>(std::max<std::size_t>(datagram_size, 256));
        paid_until_ =
            std::max(paid_until_, now) + std::chrono::nanoseconds(bytes * 8'000'000 / kbit_per_second_);
    }

private:
    std::int64_t kbit_per_second_;
    core::Time paid_until_;
};

} // namespace skerry::relay_server
