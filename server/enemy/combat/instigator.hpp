#pragma once

#include "server/enemy/combat/fighter.hpp"

namespace skerry::enemy {
struct Battle;
}

namespace skerry::enemy::combat {

/// The enemy that an attack is from, as it was when the attack left it. Missiles, areas and detached attacks
/// keep a copy, because they may outlive the enemy.
struct Instigator {
    const defs::Enemy* kind = nullptr; ///< Null for a player's cast.
    ActorId id{};
    Team team{};
    std::int32_t attack = 0;
    /// The id of the attack that set all this off, if one did. The cap counts one chain as one telegraph.
    std::uint32_t chain = 0;

    // Its minions inherit these.
    Makers makers{};
    Vec2 post;
    Length leash_radius = 0;
    Ticks charmed_until;
    ActorId charmed_by{};
    bool drops = true;
};
SKERRY_FIELDS(Instigator, kind, id, team, attack, chain, makers, post, leash_radius, charmed_until,
              charmed_by, drops)

Instigator instigator_of(const Battle& battle, Index i);

/// Where an attack happens that has no body to come from.
struct Site {
    Vec2 at;
    Angle facing;
    Length half_size = 0; ///< Reach is measured from the edge of a square of this size.
    ActorId target{};
};
SKERRY_FIELDS(Site, at, facing, half_size, target)

/// The end of an enemy's missile, or the springing of an area that stops on a hit.
struct Impact {
    Instigator by;
    defs::AttackId attack = defs::AttackId::none;
    Site site;
};

} // namespace skerry::enemy::combat
