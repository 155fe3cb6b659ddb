#pragma once

#include "shared/core/vec.hpp"
#include "shared/world/terms.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace skerry::replica {

struct BehaviorVerdict {
    std::string name;
    bool holds = false;
    bool running = false;
    std::string why;    ///< "distance 7.2 is above max 4"
    std::string source; ///< "enemies/ID.json:12": the requirement that failed, or else the behavior.

    bool operator==(const BehaviorVerdict&) const = default;
};

struct AttackReadiness {
    std::string name;
    Range<Length> range;
    std::int32_t charges = 0;
    Ticks ready_in;

    bool operator==(const AttackReadiness&) const = default;
};

/// The server's explanation of what one enemy is doing on one tick, for the inspector.
struct Inspection {
    ActorId enemy{};
    Ticks tick;
    world::Phase phase{};
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    ActorId target{};
    Length target_distance = 0; ///< From the enemy's edge.
    Vec2 post;
    Length leash_radius = 0;
    Length detection_range = 0;
    std::vector<AttackReadiness> attacks;
    std::vector<BehaviorVerdict> behaviors; ///< In the order in which they are tried.
    std::string leash;              ///< Why it gave up, or how near it is to giving up. It may be empty.
    std::string protection;         ///< Who cannot hurt it from where they stand, and why. It may be empty.
    std::vector<std::string> notes; ///< A line for each overlay, trigger or the like.

    bool operator==(const Inspection&) const = default;
};

} // namespace skerry::replica
