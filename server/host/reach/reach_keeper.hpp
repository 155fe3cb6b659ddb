#pragma once

#include "server/host/reach/port_mapper.hpp"
#include "server/host/reach/reach.hpp"

#include <future>

namespace skerry::host {

class Gateway;
struct Settings;

/// Opens the ways to the server that its settings ask for, and follows how they fare. It runs on the tick's
/// thread, and leaves all waiting for a router or a resolver to other threads.
class ReachKeeper {
public:
    ReachKeeper(const Settings& settings, const net::Address& bound);

    /// Returns whether `reach` has changed.
    bool update(core::Time now, Gateway& gateway);
    void set_public_address(const net::Endpoint& address) { reach_.public_address = address; }

    const Reach& reach() const { return reach_; }

private:
    bool follow_interfaces(core::Time now);
    bool follow_router();
    bool find_relay(core::Time now, Gateway& gateway);
    bool follow_relay(const Gateway& gateway);

    Reach reach_;
    std::future<std::vector<net::Ip>> listing_;
    core::RateLimit listings_{std::chrono::seconds(10), 1};
    std::optional<PortMapper> mapper_;
    std::future<std::vector<net::Address>> lookup_;
    /// While the relay is not serving, its name is looked up again, in case it has moved.
    core::RateLimit lookups_{std::chrono::seconds(30), 1};
};

} // namespace skerry::host
