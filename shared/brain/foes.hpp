#pragma once

#include "shared/replica/world_view.hpp"

namespace skerry::brain {

using replica::ShownEnemy;
using replica::ShownPlayer;
using replica::WorldView;

inline bool is_foe(const ShownEnemy& enemy) {
    return enemy.net.phase != world::Phase::dead && !enemy.net.statuses.has(world::Status::charm);
}

inline bool is_roused(const ShownEnemy& enemy) {
    return state_of(enemy.net.phase) != world::State::idle;
}

inline bool is_boss(const WorldView& view, const ShownEnemy& enemy) {
    return view.archetype(enemy).tier == world::Tier::boss;
}

/// Returns how close to the enemy's centre a player with these rules goes in order to strike it.
inline Length striking_distance(const WorldView& view, const world::PlayerRules& rules,
                                const ShownEnemy& enemy) {
    // The bot goes closer to a flying enemy, and always keeps some reach to spare in case its foe backs away.
    const Ratio of_reach{enemy.height > one_u / 2 ? 400 : 750};
    return rules.half_size + of_reach.of(rules.strike_reach) + view.archetype(enemy).half_size;
}

} // namespace skerry::brain
