#pragma once

#include "server/sim/motion/bodies.hpp"

#include <span>
#include <vector>

namespace skerry::sim::motion {

struct CrowdRules {
    Length separation_radius = 1200;
    bool slide = true;
};

/// What enemies move among, besides each other.
struct Surroundings {
    const world::TileMap& map;
    std::span<const world::Body> players;
};

/// The bodies that one move could touch: enemies, then players. Kept between ticks only for its storage.
struct Neighbours {
    std::vector<world::Body> bodies;
    std::vector<Index> indexes; ///< Has room for every enemy, so that the sweep which fills it makes no call.
    std::size_t enemy_count = 0;

    std::span<const Index> enemies() const { return std::span(indexes).first(enemy_count); }
    bool is_enemy(const world::Body* body) const {
        return body != nullptr && body < bodies.data() + enemy_count;
    }
};

/// Moves each body in turn by its intent, and records the outcome.
void move_crowd(Bodies& bodies, std::span<const Intent> intents, const Surroundings& around,
                const CrowdRules& rules, Neighbours& scratch);

} // namespace skerry::sim::motion
