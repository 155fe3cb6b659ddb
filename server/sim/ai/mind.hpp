#pragma once

#include "server/content/enemy.hpp"
#include "server/sim/motion/navigator.hpp"
#include "shared/core/random.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace skerry::sim::ai {

/// Getting somewhere by the navigation graph.
struct Route {
    motion::Leg leg;
    Ticks replan_at;
    Ticks last_used{-2};
    Length gained = 0; ///< Along its way, since it last made headway.
    Ticks gained_at;
    Vec2 detour; ///< The way that it is backing off to let another by.
    Ticks detour_ends;
    Length shortest = 0; ///< The least distance that it has had left to go, and when.
    Ticks shortest_at;
};

/// What an enemy does with itself out of combat.
struct Habit {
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

/// All that the AI keeps of one enemy.
struct Mind {
    world::Phase phase = world::Phase::guard;
    Ticks phase_ends; ///< Of display, loaf, look_busy, and going back into disguise.
    Vec2 post;
    ActorId leader{};
    bool berserk = false;
    bool aloft = false;

    ActorId target{}; ///< The opponent that it has noticed.
    Ticks target_since;
    ActorId turn_to{};                 ///< An attacker that it turns on once it is free to.
    Ticks provoked_until{-1};          ///< It does not de-aggro up to and including this tick.
    std::optional<Ticks> barred_since; ///< While its target is unreachable.

    content::BehaviorId behavior = content::BehaviorId::none;
    content::BehaviorId last_chosen = content::BehaviorId::none;
    content::BehaviorId next = content::BehaviorId::none;
    ActorId subject{}; ///< The friend that its behavior is about.
    Ticks choose_at;
    bool held_back = false;
    Ticks cornered_for;
    Vec2 away; ///< The way that it needed to back away on the last tick, if it did.
    std::int8_t side = 1;
    Ticks side_since;
    Ticks side_ends;

    Random random;
    std::array<std::uint8_t, content::max_behaviors> times_chosen{};
    Route route;
    Habit habit;

    world::State state() const { return state_of(phase); }
};

/// Whether an aggro holds it in place first: to play its display clip, or to take off.
inline bool has_display(const content::Enemy& kind) {
    return kind.clips.display != world::ClipId::none || kind.fly_height > kind.hover;
}

/// Whether a hit would now start its display or fall within it.
inline bool display_due(const Mind& mind, const content::Enemy& kind) {
    return mind.phase == world::Phase::display || (mind.state() == world::State::idle && has_display(kind));
}

} // namespace skerry::sim::ai
