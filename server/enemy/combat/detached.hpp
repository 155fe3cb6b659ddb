#pragma once

#include "server/enemy/combat/pattern.hpp"

// A detached attack happens at a place, with no enemy making it: a corpse that bursts, or the fire that a
// shell leaves. It is telegraphed as any attack is, and nothing can interrupt it.

namespace skerry::enemy::combat {

/// Any more than this are dropped, which bounds the work of attacks that set each other off.
constexpr std::size_t max_detached_attacks = 1024;
/// One that has waited this long for its target's slot is dropped.
constexpr Ticks longest_wait_for_slot = Ticks::from_seconds(5);

/// Orders one of the instigator's attacks at the site. It only joins a list, so it may be called at any point
/// of a tick. It costs no charge. An attack that would move its attacker hits its shape where it is.
void detach_attack(Battle& battle, const Instigator& by, defs::AttackId attack, const Site& site);

/// Begins the telegraphs of those that have been ordered, but for any that must wait for a player's slot.
void begin_detached_attacks(Battle& battle);

/// Delivers those whose telegraphs are over.
void advance_detached_attacks(Battle& battle);

AimedAttack aim_of(const DetachedAttack& detached);

/// Whether its telegraph is showing, and is one that takes its target's slot.
bool holds_slot(const DetachedAttack& detached);

/// Whether a detached attack is about to make enemies in that area.
bool spawn_pending_in(const Battle& battle, world::TileRect area);

} // namespace skerry::enemy::combat
