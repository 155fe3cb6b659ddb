#pragma once

#include "server/enemy/combat/fight.hpp"

// A missile, an area or a minion is a shot, and an attack's pattern says when and where each of its shots
// leaves. Every shot is a pure function of the attack's aim, so its telegraph and its release cannot
// disagree.

namespace skerry::enemy::combat {

/// An attack as it is aimed on this tick, whether an enemy is making it or it is detached.
struct AimedAttack {
    const defs::Attack& attack;
    Launch launch; ///< Before the pattern turns it. Shots take their ids from `launch.id` on.
    Ticks opens;
    std::uint64_t dice = 0; ///< Fixes all that is random in the pattern.

    Ticks leaves(std::int32_t shot) const { return opens + attack.pattern.delay_of(shot); }
    /// Those that leave first have the attack's whole telegraph, and each later one has the shortest.
    Ticks warned_from(std::int32_t shot) const {
        return leaves(shot) == opens ? launch.starts : leaves(shot) - defs::shortest_telegraph;
    }
    Launch launch_of(std::int32_t shot) const;
};

/// Who fires an attack's shots, and what they do on arrival.
struct Firing {
    Instigator by;
    defs::AttackId attack = defs::AttackId::none;
    Blow blow;
    bool attached = false; ///< The instigator is in this attack's window, and so can hold an area.
};

/// How many ids an attack's telegraphs need: one for each shot, and one for the path of each that sweeps.
inline std::uint32_t ids_for(const defs::Attack& attack) {
    return attack.pattern.shots() * (attack.effect.area.sweep != 0 ? 2 : 1);
}

/// Lets go of the shots that leave on this tick.
void fire_due_shots(Battle& battle, const AimedAttack& aimed, const Firing& firing);

/// The `fire` of a kind that has a missile.
void fire_missile(Battle& battle, const Firing& firing, const Launch& launch);

} // namespace skerry::enemy::combat
