#pragma once

#include "server/sim/report.hpp"

#include <span>
#include <string>
#include <unordered_map>

namespace skerry::scenario {

/// Writes a run as one line of JSON a tick.
class Tracer {
public:
    /// Call after every step. The line has no newline.
    std::string line(const sim::Report& world, std::uint64_t hash, std::span<const world::Event> events);

private:
    struct Known {
        bool player = false;
        std::uint32_t index = 0;
    };

    std::string index_of_actor(ActorId actor, bool player) const;
    std::string enemy_json(const sim::EnemyReport& enemy) const;
    std::string event_json(const world::Event& event) const;

    /// Those that have been removed stay, because a shot can outlive its owner.
    std::unordered_map<ActorId, Known> actors_;
};

} // namespace skerry::scenario
