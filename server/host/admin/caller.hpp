#pragma once

#include "server/host/admin/exchange.hpp"
#include "shared/net/wire.hpp"

// The other end of the admin socket: `skerry-server admin` and `skerry-server health`.

namespace skerry::host::admin {

struct Caller {
    std::filesystem::path state_dir;
    net::Milliseconds patience{};

    /// Has the server carry out a command, and gives what to print.
    Reply run(const Request& request) const;
    /// Fails with status 1 whatever the cause, which is all that a container's health check may do.
    Reply check_health() const;

private:
    Reply call(const Request& request) const;
    Reply back_up(const Request& request) const;
};

} // namespace skerry::host::admin
