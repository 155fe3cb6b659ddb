#pragma once

#include "server/enemy/defs/attack.hpp"
#include "shared/core/ids.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

// An enemy that an attack made is a minion. An enemy that the game placed, with its minions and theirs, is a
// family. These three limits hold whatever the data says, so a file that spawns itself cannot flood the
// world.

namespace skerry::enemy::combat {

constexpr std::size_t max_generations = 4;
constexpr std::int32_t max_living_in_family = 128;
constexpr std::int32_t max_minions = 4096;

/// Who made an enemy: its family's founder first and its own maker last, and then `none`.
using Makers = std::array<ActorId, max_generations>;

inline std::size_t generation_of(const Makers& makers) {
    return static_cast<std::size_t>(std::ranges::find(makers, ActorId::none) - makers.begin());
}

/// What an enemy has from its maker or its reviver. One that the game placed has the defaults.
struct Origin {
    ActorId founder{};
    Length leash_radius = 0;
    bool drops = true;
    bool revived = false; ///< It has died before.
};
SKERRY_FIELDS(Origin, founder, leash_radius, drops, revived)

/// Kept until the enemy's corpse is removed, in a list that is in order of founder.
struct Minion {
    Makers makers{};
    ActorId id{};
    world::Archetype archetype{};
    std::optional<Ticks> dies_at;
    bool dies_with_maker = false;
    bool dismissed = false; ///< One of its makers has reset, so it goes on this tick.
    bool alive = true;

    ActorId founder() const { return makers.front(); }
    ActorId maker() const { return makers[generation_of(makers) - 1]; }
};
SKERRY_FIELDS(Minion, makers, id, archetype, dies_at, dies_with_maker, dismissed, alive)

/// The minions of the family that an enemy is in, or has founded.
template <typename Record>
std::span<Record> family_of(std::span<Record> minions, ActorId id, ActorId founder) {
    return std::ranges::equal_range(minions, founder == ActorId::none ? id : founder, {}, &Minion::founder);
}

Makers makers_of(std::span<const Minion> minions, ActorId id, const Origin& origin);

/// How many of a brood's kind one enemy has alive, and how many more it may make now.
struct BroodCount {
    std::int32_t alive = 0;
    std::int32_t room = 0;
};

BroodCount count_brood(std::span<const Minion> minions, ActorId maker, const Makers& its_makers,
                       const defs::Brood& brood);

} // namespace skerry::enemy::combat
