#pragma once

#include "server/host/config/settings.hpp"

namespace skerry::host {

/// Lists the state directory's worlds, the last played first. It takes no lock and changes nothing.
Report list_worlds(const Settings& settings);

} // namespace skerry::host
