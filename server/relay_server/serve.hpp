#pragma once

#include "server/relay_server/limits.hpp"

namespace skerry::relay_server {

/// Runs a relay on one thread until the process is interrupted, and returns the exit status.
int serve(const net::Address& address, const Limits& limits);

} // namespace skerry::relay_server
