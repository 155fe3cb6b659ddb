#pragma once

#include "server/host/report.hpp"
#include "server/host/settings.hpp"

namespace skerry::host {

/// Each option's value and where it came from. It changes nothing, and reads no secret.
Report describe_settings(const Settings& settings);

} // namespace skerry::host
