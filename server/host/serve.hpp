#pragma once

#include "server/host/settings.hpp"

namespace skerry::host {

/// Hosts until it is told to stop, and gives the exit status.
int serve(const Settings& settings);

} // namespace skerry::host
