#pragma once

#include "shared/core/ticks.hpp"
#include "shared/world/terms.hpp"

#include <cstdint>
#include <optional>

namespace skerry::brain {

enum class PlayStyle : std::uint8_t {
    careful,
    reckless, ///< Ignores telegraphs and projectiles, and so never dodges.
    idle,
};

enum class Errand : std::uint8_t {
    raid,
    dash, ///< Runs past the guards to one deep node, harvests it and runs home. It starts no fight.
};

/// How well a computer player plays. The defaults are those of `skerry-bot`, whose connection is its delay.
struct Skill {
    PlayStyle style = PlayStyle::careful;
    Ticks reaction; ///< A danger is on show for this long before it is heeded.
    /// A player who saw everything would never be hit, and would tell a designer nothing about a person's
    /// game. With 0 it overlooks nothing.
    std::uint32_t overlooks_one_in = 5;
    std::uint64_t seed = 0;      ///< Decides which attacks those are.
    bool starts_careless = true; ///< Until it is first hit, it only strikes back, and heeds no danger.
    Ticks hesitation;     ///< When a fight begins, it stands its ground for this long before it closes in.
    bool gives_up = true; ///< It leaves a land on which the party has long achieved nothing.
    /// What it casts, which may be `none`. If this is absent, it casts whichever is ready and would hit.
    std::optional<world::TechniqueId> technique;
    /// Whether it votes for lands and proposes purchases. Otherwise it is a guest, and leaves those to
    /// people.
    bool decides = false;
    Errand errand = Errand::raid;
};

} // namespace skerry::brain
