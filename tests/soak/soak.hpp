#pragma once

#include "shared/core/ticks.hpp"

#include <iosfwd>

namespace skerry::soak {

/// Throws at the first thing that is wrong, and otherwise reports what was done.
void run(Ticks length, std::uint64_t seed, std::ostream& report);

} // namespace skerry::soak
