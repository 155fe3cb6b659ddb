#pragma once

#include "server/enemy/defs/enemy.hpp"
#include "server/enemy/motion/edge.hpp"
#include "server/enemy/motion/navigator.hpp"
#include "shared/core/random.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace skerry::enemy::ai {

/// An enemy's progress round walls, along a path or along the edge of an obstacle.
struct Route {
    motion::Leg leg;
    Ticks replan_at;
    Ticks last_used{-2};
    motion::Edge edge;
    std::int32_t limit = motion::shortest_search; ///< The points that its next search may visit.
    std::optional<Ticks> waiting_since;           ///< When it asked for a search that it has yet to get.
    Length gained = 0;                            ///< The distance covered since `gained_at`.
    Ticks gained_at;
    Vec2 detour; ///< The direction in which it is backing off to let another enemy pass.
    Ticks detour_ends;
    Length shortest = 0; ///< The least distance to the goal so far. It was reached at `shortest_at`.
    Ticks shortest_at;
};
SKERRY_FIELDS(Route, leg, replan_at, last_used, edge, limit, waiting_since, gained, gained_at, detour,
              detour_ends, shortest, shortest_at)

/// The attack that an enemy will start once it has turned far enough.
struct Turn {
    defs::AttackId attack = defs::AttackId::none;
    ActorId bumped{}; ///< Its victim, if that is someone whom it bumped into.
};
SKERRY_FIELDS(Turn, attack, bumped)

/// What an enemy does while it is idle: guarding, patrolling or wandering.
struct IdleState {
    world::Phase phase = world::Phase::guard; ///< Its main idle phase.
    Angle facing;                             ///< As placed.
    std::optional<std::uint16_t> patrol;
    std::uint16_t patrol_point = 0;
    Vec2 stroll; ///< Where it is wandering to.
    Ticks next_stroll;
    bool strolled = false;
    Angle look;
    Ticks next_look;
};
SKERRY_FIELDS(IdleState, phase, facing, patrol, patrol_point, stroll, next_stroll, strolled, look, next_look)

/// All that the AI remembers about one enemy from tick to tick.
struct Mind {
    world::Phase phase = world::Phase::guard;
    Ticks phase_ends; ///< When a timed phase ends: display, loaf, look_busy or hiding again.
    Vec2 post;
    ActorId leader{};
    bool berserk = false;
    bool aloft = false;

    ActorId target{}; ///< The opponent that it has noticed.
    Ticks target_since;
    ActorId turn_to{};        ///< An attacker who becomes its target once it is free to switch.
    Ticks provoked_until{-1}; ///< It does not de-aggro up to and including this tick.
    Ticks barred_for;         ///< The unreachable timer.
    bool barred = false;      ///< Its target was unreachable when it last looked.
    bool has_swung = false;   ///< In this fight an attack of its own has opened on someone who was not home.
    world::Reason gave_up{};  ///< Why its last fight ended.

    defs::BehaviorId behavior = defs::BehaviorId::none;
    defs::BehaviorId last_chosen = defs::BehaviorId::none;
    defs::BehaviorId next = defs::BehaviorId::none;
    ActorId subject{}; ///< The friend that its behavior is about.
    Ticks choose_at;
    bool held_back = false;
    Turn turn;
    Ticks cornered_for;
    Length retreat_from = 0; ///< The distance from its opponent on which a retreat has to improve.
    Vec2 away;               ///< The direction in which it wanted to retreat on the last tick, if any.
    std::int8_t side = 1;
    Ticks side_since;
    Ticks side_ends;

    Random random;
    std::array<std::uint8_t, defs::max_worn_behaviors> times_chosen{};
    Route route;
    IdleState idle;

    world::State state() const { return state_of(phase); }
    /// An enemy for which no behavior holds shows its idle phase, but is still in the fight.
    bool in_fight() const { return state() != world::State::idle || target != ActorId::none; }
    /// Whether anything has hurt or charmed it in this fight.
    bool was_provoked() const { return provoked_until >= Ticks{}; }
};
SKERRY_FIELDS(Mind, phase, phase_ends, post, leader, berserk, aloft, target, target_since, turn_to,
              provoked_until, barred_for, barred, has_swung, gave_up, behavior, last_chosen, next, subject,
              choose_at, held_back, turn, cornered_for, retreat_from, away, side, side_since, side_ends,
              random, times_chosen, route, idle)

/// Whether the enemy pauses when it first notices a target, to play its display clip or to take off.
inline bool has_display(const defs::Enemy& kind) {
    return kind.clips.display != world::ClipId::none || kind.fly_height > kind.hover;
}

/// Whether the enemy is in its display, or a hit now would start that. Such a hit does not stagger it.
inline bool display_due(const Mind& mind, const defs::Enemy& kind) {
    return mind.phase == world::Phase::display || (!mind.in_fight() && has_display(kind));
}

} // namespace skerry::enemy::ai
