#pragma once

#include "server/host/rate_limit.hpp"
#include "shared/net/ending.hpp"
#include "shared/net/transport.hpp"

namespace skerry::host {

/// What the log says of strangers. They can come as often as they like, so it counts what it has no room for.
class DoorLog {
public:
    /// In a second. It is about twice what it takes to fill every seat at once.
    static constexpr std::uint64_t flood_datagrams = 1000;

    void turned_away(net::Time now, const net::Address& address, const net::Ending& refusal);
    /// Call it often. It reports floods, a socket that overflows, and those who were only counted.
    void keep_up(net::Time now, const net::Transport& transport);

private:
    RateLimit refusal_limit_{std::chrono::seconds(10), 10};
    std::size_t unlogged_ = 0;

    RateLimit flood_limit_{std::chrono::minutes(1), 1};
    net::Time second_began_;
    std::uint64_t strays_before_ = 0;
    bool buffer_reported_ = false;
};

} // namespace skerry::host
