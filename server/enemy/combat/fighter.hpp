#pragma once

#include "server/enemy/actors.hpp"
#include "server/enemy/combat/family.hpp"
#include "server/enemy/combat/vitals.hpp"
#include "server/enemy/defs/enemy.hpp"
#include "shared/core/random.hpp"
#include "shared/world/shape.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace skerry::enemy::combat {

/// What combat is doing with an enemy. The AI decides only for an enemy that is free.
enum class FighterState : std::uint8_t { free, telegraph, active, recovery, hurt, dead };

/// One attack in progress.
struct ActiveAttack {
    defs::AttackId attack = defs::AttackId::none;
    bool more_shots = false; ///< Its pattern has begun, and has shots that have yet to leave.
    Angle heading;           ///< The attacker's facing as it began, which is the middle of a sweep.
    std::uint32_t id = 0;
    std::uint32_t delivery = 0; ///< Once its window has opened.
    ActorId target{};
    Ticks starts;              ///< The telegraph begins.
    Ticks opens;               ///< The window, in which it can hit, begins.
    Ticks closes;              ///< The recovery begins.
    Ticks ends;                ///< The enemy is free again.
    Vec2 aim;                  ///< The target's place, followed until the window opens.
    Length start_distance = 0; ///< To the target.
    Length travel = 0;         ///< How far the window carries the attacker in all.
    world::Shape shape;        ///< Where it can still hit.
    bool skips_windup = false;
};
SKERRY_FIELDS(ActiveAttack, attack, more_shots, heading, id, delivery, target, starts, opens, closes, ends,
              aim, start_distance, travel, shape, skips_windup)

/// An enemy as combat knows it. A player is a PlayerCombatant instead.
struct Fighter {
    FighterState state = FighterState::free;
    bool wound_up = false; ///< It has begun an attack that winds up only once.
    Ticks state_ends;      ///< Of hurt and dead.
    Ticks poised_until;
    std::int32_t attack = 0;
    Ticks last_attack{-1}; ///< When its latest telegraph began.
    Ticks ready_at;        ///< The cooldown across all its attacks.
    ActiveAttack run;
    /// When each attack will have all its charges again. Charges return one at a time, so their count follows
    /// from this.
    std::array<Ticks, defs::max_worn_attacks> recharged_at{};
    Random luck;
    Vitals vitals;
    Origin origin;

    bool alive() const { return state != FighterState::dead; }
    bool at_ease() const { return state == FighterState::free && vitals.statuses.empty(); }
    bool attacking() const {
        return state == FighterState::telegraph || state == FighterState::active ||
               state == FighterState::recovery;
    }
    Team team() const { return vitals.statuses.has(world::Status::charm) ? Team::party : Team::wild; }
};
SKERRY_FIELDS(Fighter, state, wound_up, state_ends, poised_until, attack, last_attack, ready_at, run,
              recharged_at, luck, vitals, origin)

inline const defs::Attack& attack_of(const defs::Enemy& kind, defs::AttackId id) {
    return kind.attacks[index_of(id)];
}

/// The time until it may use that attack; zero if it may now.
inline Ticks ready_in(const Fighter& fighter, const defs::Enemy& kind, defs::AttackId id, Ticks now) {
    const defs::Attack& attack = attack_of(kind, id);
    const Ticks charge_at = fighter.recharged_at[index_of(id)] - attack.cooldown * (attack.charges - 1);
    return std::max({charge_at, attack.equipment ? now : fighter.ready_at, now}) - now;
}

inline std::int32_t charges_left(const Fighter& fighter, const defs::Enemy& kind, defs::AttackId id,
                                 Ticks now) {
    const defs::Attack& attack = attack_of(kind, id);
    const std::int32_t owed = (fighter.recharged_at[index_of(id)] - now).count;
    return owed <= 0 ? attack.charges
                     : attack.charges - (owed + attack.cooldown.count - 1) / attack.cooldown.count;
}

/// Only one uninterruptible attack may be telegraphed at a player at a time. This says whether the attack
/// takes that one place, which is called the player's slot.
inline bool needs_slot(const defs::Attack& attack, const Actor& target) {
    return !attack.interruptible && target.capped;
}

/// Whether it holds its target's slot, if they have one. It does so until the last of its shots has left.
inline bool holds_slot(const Fighter& fighter, const defs::Enemy& kind) {
    const bool warning = fighter.state == FighterState::telegraph ||
                         (fighter.state == FighterState::active && fighter.run.more_shots);
    return warning && !attack_of(kind, fighter.run.attack).interruptible;
}

/// A minion is never revived, because its maker may have replaced it, and its family has limits.
inline bool is_revivable(const Fighter& fighter, const defs::Enemy& kind) {
    return !fighter.alive() && !kind.fauna && fighter.origin.founder == ActorId::none;
}

/// A minion has its maker's.
inline Length leash_radius_of(const Fighter& fighter, const defs::Enemy& kind) {
    return fighter.origin.founder != ActorId::none ? fighter.origin.leash_radius : kind.leash_radius;
}

/// Something that combat tells the AI, because the AI cannot read it from its senses.
struct AiSignal {
    enum class Kind : std::uint8_t { provoked, changed_sides, revived };

    Kind kind{};
    ActorId enemy{};
    ActorId by{};
};
SKERRY_FIELDS(AiSignal, kind, enemy, by)

} // namespace skerry::enemy::combat
