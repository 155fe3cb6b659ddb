#pragma once

#include "server/enemy/ai/player_index.hpp"
#include "server/enemy/combat/attacks/traits.hpp"
#include "server/enemy/defs/definitions.hpp"
#include "server/enemy/motion/bodies.hpp"

#include <optional>
#include <span>

namespace skerry::enemy::ai {

struct Shortlists;

/// More enemies than this are a horde, which thinks in parts and shares its ways round walls.
constexpr Index most_in_a_small_fight = 512;

/// Everything that the AI can read. It cannot change any of it.
struct Senses {
    Ticks now;
    const defs::Rules& rules;
    std::span<const world::Model> models;
    const world::TileMap& map;
    std::span<const defs::Marker> markers;
    std::span<const defs::PatrolPath> patrols;
    const ActorTable& table;
    const motion::Bodies& bodies;
    std::span<const defs::Enemy* const> kinds;
    std::span<const combat::Fighter> fighters;
    std::span<const std::uint8_t> engaged; ///< 0 where combat has done nothing with the fighter lately.
    std::span<const std::uint8_t> wounded; ///< 0 where a living enemy is sure to be at full health.
    std::span<const Actor> players;
    std::span<const Index> charmed;
    bool all_players_standing = false;
    std::span<const combat::Minion> minions;
    const PlayerIndex& player_index;
    const Shortlists* shortlists = nullptr; ///< Only while enemies think.

    bool is_horde() const { return bodies.size() > most_in_a_small_fight; }
    // These two leave the fighter unread if they can, because it is seldom in the cache.
    bool alive(Index i) const { return engaged[i] == 0 || fighters[i].alive(); }
    Team team(Index i) const { return engaged[i] != 0 ? fighters[i].team() : Team::wild; }

    Actor enemy(Index i) const {
        const combat::Fighter& fighter = fighters[i];
        return {bodies.id[i],   bodies.at[i],   bodies.half_size[i], fighter.vitals.health(),
                fighter.team(), fighter.alive()};
    }

    /// Absent for one that is no longer in the world.
    std::optional<Actor> find(ActorId id) const {
        if (const Actor* const player = find_player(id)) {
            return *player;
        }
        const Index i = table.find(id);
        return i != no_index ? std::optional(enemy(i)) : std::nullopt;
    }

    const Actor* find_player(ActorId id) const { return player_index.find(players, id); }
};

} // namespace skerry::enemy::ai
