#pragma once

#include "server/lab/json_text.hpp"
#include "server/sim/report.hpp"

#include <span>
#include <unordered_map>

namespace skerry::lab {

/// Describes each tick of a scenario as one line of JSON, for `skerry-lab sim --trace`.
class Tracer {
public:
    /// Call this after every step. The line has no newline.
    std::string line(const sim::Report& world, std::uint64_t hash, std::span<const world::Event> events);

private:
    struct TracedActor {
        bool player = false;
        std::uint32_t index = 0;
    };

    /// Gives null unless the actor is a player or, if `player` is false, an enemy.
    Json index_of_actor(ActorId actor, bool player) const;
    Json enemy_json(const sim::EnemyReport& enemy) const;
    Json event_json(const world::Event& event) const;

    /// Actors stay here after they have left the world, because a shot can outlive its owner.
    std::unordered_map<ActorId, TracedActor> actors_;
};

} // namespace skerry::lab
