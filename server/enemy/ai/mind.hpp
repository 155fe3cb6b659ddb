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
    std::optional<Ticks> waiting_since; ///< When it asked for a search that it has yet to get.
    Length gained = 0;                  ///< The distance covered since `gained_at`.
    Ticks gained_at;
    Ticks detour_ends;
    motion::Edge edge;
    Vec2 detour; ///< The direction in which it is backing off to let another enemy pass.
    std::int32_t limit = motion::shortest_search; ///< The points that its next search may visit.
    Length shortest = 0; ///< The least distance to the goal so far. It was reached at `shortest_at`.
    Ticks shortest_at;
};
SKERRY_FIELDS(Route, leg, replan_at, last_used, waiting_since, gained, gained_at, detour_ends, edge, detour,
              limit, shortest, shortest_at)

/// The attack that an enemy will start once it has turned far enough.
struct Turn {
    defs::AttackId attack = defs::AttackId::none;
    ActorId bumped{}; ///< Its victim, if that is someone whom it bumped into.
};
SKERRY_FIELDS(Turn, attack, bumped)

/// What an enemy does while it is idle: guarding, patrolling or wandering.
struct IdleState {
    world::Phase phase = world::Phase::guard; ///< Its main idle phase.
    bool strolled = false;
    Angle facing; ///< As placed.
    Angle look;
    std::uint16_t patrol_point = 0;
    std::optional<std::uint16_t> patrol;
    Vec2 stroll; ///< Where it is wandering to.
    Ticks next_stroll;
    Ticks next_look;
};
SKERRY_FIELDS(IdleState, phase, strolled, facing, look, patrol_point, patrol, stroll, next_stroll, next_look)

/// All that the AI remembers about one enemy from tick to tick. What a chase reads on every tick is in the
/// first line of the cache, and at the start of the route.
struct alignas(64) Mind {
    world::Phase phase = world::Phase::guard;
    defs::BehaviorId behavior = defs::BehaviorId::none;
    defs::BehaviorId last_chosen = defs::BehaviorId::none;
    defs::BehaviorId next = defs::BehaviorId::none;
    Vec2 post;
    ActorId leader{};
    bool berserk = false;
    bool aloft = false;
    bool held_back = false;
    bool barred = false; ///< Its target was unreachable when it last looked.
    Ticks barred_for;    ///< The unreachable timer.
    ActorId target{};    ///< The opponent that it has noticed.
    ActorId turn_to{};   ///< An attacker who becomes its target once it is free to switch.
    ActorId subject{};   ///< The friend that its behavior is about.
    Ticks choose_at;
    Turn turn;
    Vec2 away; ///< The direction in which it wanted to retreat on the last tick, if any.
    Ticks cornered_for;
    std::array<std::uint8_t, defs::max_worn_behaviors> times_chosen{};

    Ticks phase_ends; ///< When a timed phase ends: display, loaf, look_busy or hiding again.
    Ticks target_since;
    Ticks provoked_until{-1}; ///< It does not de-aggro up to and including this tick.
    bool has_swung = false;   ///< In this fight an attack of its own has opened on someone who was not home.
    bool saw_nobody = false;  ///< When it last looked out for an opponent.
    world::Reason gave_up{};  ///< Why its last fight ended.
    std::int8_t side = 1;
    Ticks side_since;
    Ticks side_ends;
    Random random;

    Route route;
    Length retreat_from = 0; ///< The distance from its opponent on which a retreat has to improve.
    IdleState idle;

    world::State state() const { return state_of(phase); }
    /// An enemy for which no behavior holds shows its idle phase, but is still in the fight.
    bool in_fight() const { return state() != world::State::idle || target != ActorId::none; }
    /// Whether anything has hurt or charmed it in this fight.
    bool was_provoked() const { return provoked_until >= Ticks{}; }
};
SKERRY_FIELDS(Mind, phase, behavior, last_chosen, next, post, leader, berserk, aloft, held_back, barred,
              barred_for, target, turn_to, subject, choose_at, turn, away, cornered_for, times_chosen,
              phase_ends, target_since, provoked_until, has_swung, saw_nobody, gave_up, side, side_since,
              side_ends, random, route, retreat_from, idle)
static_assert(sizeof(Mind) == 256);

/// Whether the enemy pauses when it first notices a target, to play its display clip or to take off.
inline bool has_display(const defs::Enemy& kind) {
    return kind.clips.display != world::ClipId::none || kind.fly_height > kind.hover;
}

/// Whether the enemy is in its display, or a hit now would start that. Such a hit does not stagger it.
inline bool display_due(const Mind& mind, const defs::Enemy& kind) {
    return mind.phase == world::Phase::display || (!mind.in_fight() && has_display(kind));
}

} // namespace skerry::enemy::ai
