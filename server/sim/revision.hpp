#pragma once

#include <cstdint>

namespace skerry::sim {

/// Rises whenever the same files, start and inputs would give another hash. A capture can be simulated again
/// only under the revision that recorded it. scripts/update-revision keeps this true.
constexpr std::uint32_t revision = 6;

} // namespace skerry::sim
