#pragma once

#include "server/sim/motion/crowd.hpp"

#include <optional>

namespace skerry::sim::motion {

struct SpotWanted {
    Vec2 near;
    Length half_size = 0;
    world::Barriers barriers;
    /// The gap to leave to every other body. Absent: only terrain matters.
    std::optional<Length> gap;
    ActorId self{};
};

/// The nearest place with room for a body. If `near` is on open ground, no barrier lies between the two.
/// Absent if there is none within a dozen u.
std::optional<Vec2> nearest_spot(const SpotWanted& wanted, const Bodies& bodies, const Surroundings& around);

/// Makes a charging or leaping body solid again, on the nearest spot that is clear.
void alight(Bodies& bodies, Index i, const Surroundings& around);

} // namespace skerry::sim::motion
