#pragma once

#include "server/host/admin/exchange.hpp"
#include "shared/net/wire.hpp"

// The other end of the admin socket: `skerry-server admin` and `skerry-server health`.

namespace skerry::host::admin {

struct Caller {
    std::filesystem::path state_dir;
    net::Milliseconds patience{};
    bool force = false; ///< Whether `backup` may replace a file.

    /// Has the server carry out a command, and gives what to print.
    Reply run(const Request& request) const;
    /// Fails with status 1 whatever the cause, which is all that a container's health check may do.
    Reply check_health() const;

    /// Sends the request as it is.
    Reply call(const Request& request) const;
    /// False only if it is sure that none does.
    bool server_listens() const;
};

} // namespace skerry::host::admin
