#pragma once

#include "server/host/settings.hpp"

namespace skerry::host {

/// Hosts until it is told to stop, and gives the exit status. `flags` are by option name.
int serve(const Texts& flags);

} // namespace skerry::host
