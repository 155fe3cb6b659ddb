#pragma once

#include "server/content/land.hpp"
#include "server/content/tuning.hpp"
#include "server/sim/combat/fighter.hpp"
#include "server/sim/motion/bodies.hpp"

#include <optional>
#include <span>

namespace skerry::sim::ai {

/// All that the AI can know, none of which it can change.
struct Senses {
    Ticks now;
    const content::Tuning& tuning;
    std::span<const world::Model> models;
    const world::TileMap& map;
    std::span<const content::Marker> markers;
    std::span<const content::PatrolPath> patrols;
    const ActorTable& table;
    const motion::Bodies& bodies;
    std::span<const content::Enemy* const> kinds;
    std::span<const combat::Fighter> fighters;
    std::span<const Actor> players;
    std::span<const Index> charmed;

    Actor enemy(Index i) const {
        const combat::Fighter& fighter = fighters[i];
        return {bodies.id[i],   bodies.at[i],   bodies.half_size[i], fighter.vitals.health(),
                fighter.team(), fighter.alive()};
    }

    /// Absent for one that is no longer in the world.
    std::optional<Actor> find(ActorId id) const {
        if (const Index i = table.find(id); i != no_index) {
            return enemy(i);
        }
        for (const Actor& player : players) {
            if (player.id == id) {
                return player;
            }
        }
        return std::nullopt;
    }
};

} // namespace skerry::sim::ai
