#pragma once

#include "server/enemy/battle.hpp"
#include "server/enemy/combat/delivery.hpp"
#include "server/enemy/combat/hits.hpp"
#include "server/enemy/combat/pattern.hpp"

// An enemy's attack from its telegraph to the end of its recovery. Only its timeline ends an attack, so one
// that misses, or whose clip is missing, still finishes. What differs between kinds is in attacks/.

namespace skerry::enemy::combat {

/// One attacking enemy, and the steps that kinds of attack are built from.
struct Attacker {
    Attacker(Battle& its_battle, Index index);

    Battle& battle;
    Index i;
    motion::Bodies& bodies;
    const defs::Enemy& definition;
    Fighter& fighter;
    ActiveAttack& run;
    const defs::Attack& attack;
    const defs::Effect& effect;
    const AttackTraits& traits;
    Angle& facing;

    ActorId id() const { return bodies.id[i]; }
    Vec2 at() const { return bodies.at[i]; }
    bool last_tick_of_window() const { return battle.now + one_tick >= run.closes; }

    /// The kind's shape, from where the attacker stands now.
    world::Shape shape() const;
    Blow blow() const;
    /// Opens the delivery of an attack that hits from the attacker's body.
    Delivery& release();

    /// How much of `wanted` the terrain lets it travel that way. It is 0 for an enemy that never moves.
    Length clear_distance(Angle heading, Length wanted) const;
    /// Plans a dash, which carries the attacker and its shape straight ahead during the window.
    void plan_dash(Length wanted);
    /// Takes this tick's share of the planned dash.
    void step_dash();
    /// Cuts the telegraph's shape down to what is left of the dash.
    void show_rest_of_dash();
    /// Hits along the whole of this tick's advance, so that no speed carries the shape past a target.
    void sweep();
};

/// The shapes that several kinds share.
world::Shape arc_ahead(const defs::Effect& effect, const Launch& launch, const world::TileMap& map);
world::Shape circle_around(const defs::Effect& effect, const Launch& launch, const world::TileMap& map);

/// The attack that the enemy is making.
AimedAttack aim_of(const Battle& battle, Index i);

/// A seed for an attack's pattern. It owes nothing to what other enemies have done.
inline std::uint64_t dice_for(const Battle& battle, ActorId attacker, Ticks began) {
    return core::mix(core::mix(battle.seed, index_of(attacker)), static_cast<std::uint64_t>(began.count));
}

void begin_attack(Battle& battle, Index i, defs::AttackId id, const Actor& target);

/// Before bodies move: turns attackers that track, and sets the step of a lunge, charge, leap or dive.
void drive_attackers(Battle& battle);

/// After bodies move: opens and closes windows, delivers what is due, and ends being hurt.
void advance_attacks(Battle& battle);

/// Skips to the recovery, which is never shortened.
void close_window(Battle& battle, Index i);

/// Drops the attack, if there is one, and leaves the enemy free.
void cancel_attack(Battle& battle, Index i, ActorId by);

} // namespace skerry::enemy::combat
