#pragma once

#include "server/enemy/ai/ai.hpp"

#include <algorithm>

namespace skerry::enemy::ai {

/// How far such an enemy goes in a tick at that share of its speed.
inline Length stride_of(const defs::Enemy& kind, Ratio pace, world::Ability ability) {
    constexpr std::int64_t divisor = std::int64_t{1000} * 1000 * core::ticks_per_second;
    return core::divide_rounded(std::int64_t{kind.speed.per_second} * pace.permille * ability.speed.permille,
                                divisor);
}

/// One enemy, with the parts of its state that the AI may change.
struct Agent {
    Agent(const Senses& senses, Controls& all, Index i, Outbox* its_outbox = nullptr)
        : self(senses, i, all.minds[i], all.facings[i]), controls(all), outbox(its_outbox),
          repertoire(all.repertoires[all.shortcuts ? all.attention[i].repertoire : RepertoireId::blank]),
          mind(all.minds[i]), facing(all.facings[i]), intent(all.intents[i]) {}

    Self self;
    Controls& controls;
    /// While other enemies may be thinking at the same time, it must put here whatever is not its own to
    /// change. Null when it may act at once.
    Outbox* outbox;
    const Repertoire& repertoire;
    Mind& mind;
    Angle& facing;
    motion::Intent& intent;

    Attention& attention() const { return controls.attention[self.index]; }
    Requests& requests() const { return outbox != nullptr ? outbox->requests : controls.workspace.requests; }
    const motion::Regions& regions() const {
        return controls.navigator.regions(self.kind.half_size, self.barriers());
    }

    void turn_to(Angle direction) { facing = turned_toward(facing, direction, self.kind.turn); }
    void turn_along(Vec2 way) {
        if (way != Vec2{}) {
            turn_to(angle_of(way));
        }
    }

    Length stride(Ratio pace) const { return stride_of(self.kind, pace, self.ability()); }
};

// aggro.cpp

/// Whom an enemy that has no target notices on this tick, or `none`.
ActorId look_out(Agent& agent);

void take_target(Agent& agent, ActorId target);

/// Moves the enemy from idle to chasing. If it has an opponent, it plays its display first.
void engage(Agent& agent);

/// Runs one tick of the display. It gives true while the display goes on, or if the enemy has hidden again.
bool play_display(Agent& agent);

/// Finds, keeps or changes the enemy's opponent. It gives false if the enemy has given up the fight.
bool stays_in_combat(Agent& agent);

/// Runs a tick on which no behavior holds.
void stand_by(Agent& agent);

void on_provoked(Agent& agent, ActorId by);
void on_changed_sides(Agent& agent);

// aiming.cpp

/// Whether the attack could start with the enemy facing that way.
bool is_aimed(const Self& self, combat::AttackOrder order, Angle facing);

/// Where the enemy would face after one tick of turning to the attack's target.
Angle facing_for(const Self& self, combat::AttackOrder order);

/// Spends the tick on turning. The choice is not committed, so it is made again when the enemy has turned.
void turn_for_attack(Agent& agent, const Choice& choice);

/// Whether the enemy is still turning to swing at someone whom it bumped into.
bool owes_a_swing(const Self& self);

// choice.cpp

/// The first behavior that holds, trying `next` before the list, with the attack that it would start.
Choice choose(Agent& agent);

/// Carries on with the running behavior, and adds an attack if that behavior attacks whenever it can.
Choice go_on(Agent& agent);

inline void note_choice(Mind& mind, defs::BehaviorId id, ActorId subject, Ticks until) {
    mind.behavior = id;
    mind.last_chosen = id;
    mind.subject = subject;
    mind.choose_at = until;
    std::uint8_t& times = mind.times_chosen[index_of(id)];
    times = static_cast<std::uint8_t>(std::min(times + 1, UINT8_MAX));
}

/// Makes a fresh choice the running behavior.
void commit(Agent& agent, const Choice& choice);

// circling.cpp

/// This tick's step of a spiral in. It never heads straight at `about`, even among walls.
Vec2 circle(Agent& agent, const defs::Behavior& behavior, const Actor& about, Length stride);

// idle.cpp

/// Walks the enemy back toward its post by one tick.
void return_to_post(Agent& agent);

/// Runs one tick of guarding, patrolling, wandering, hiding or sleeping.
void act_idle(Agent& agent);

// leash.cpp

/// Whether a target is reachable changes slowly and costs a line of sight, so each enemy checks only this
/// often.
constexpr Ticks reach_interval{5};

inline bool checks_reach(ActorId id, Ticks now) {
    return (now.count + index_of(id)) % reach_interval.count == 0;
}

/// Keeps count of how long the enemy's target has been unreachable, and turns it on a player who bars its
/// way.
void watch_reach(Agent& agent);

/// Trims this tick's step, so that the leash is as a wall to an enemy that flees, strafes or is lured.
void keep_within_leash(Agent& agent);

/// The nearest opponent, other than its target, that the enemy can reach within its leash; or `none`.
ActorId next_opponent(Agent& agent);

/// Makes the enemy give up the fight and go back to its post. Nothing else ends a fight.
void de_aggro(Agent& agent, world::Reason reason);

// route.cpp

/// This tick's step straight toward `goal`, or along the edge of a small obstacle that is in the way.
Vec2 step_straight(Agent& agent, const Actor& goal, Length stride);

/// This tick's step toward `goal`, going round walls and giving way in a jam. `quarry` is who stands
/// there, if that is its opponent.
Vec2 step_along_route(Agent& agent, Vec2 goal, Length stride, ActorId quarry = ActorId::none);

/// Spends what is left of the tick's allowance on the searches that are waiting.
void answer_path_requests(const Senses& senses, Controls& controls);

/// Keeps up the flow fields that are asked for, within the tick's budget.
void answer_field_requests(const Senses& senses, Controls& controls);

/// Whether the route to `goal` has got no shorter for `return_patience`, so that the enemy should stop
/// trying.
bool out_of_patience(Agent& agent, Vec2 goal);

// steering.cpp

/// Moves and turns the enemy as its behavior says, or repositions it if the telegraph cap holds it back.
void steer(Agent& agent);

/// Moves by a behavior, leaving its facing to the attack. `chosen_friend` is whom the behavior is about.
void steer_while_attacking(Agent& agent, defs::BehaviorId id, ActorId chosen_friend);

/// The share of its speed at which an enemy in that phase follows a behavior.
Ratio pace_of(const defs::Behavior& behavior, world::Phase phase, const defs::EnemyRules& rules);

/// The direction toward a point, or the enemy's facing if it stands on that very point.
Vec2 bearing(const Self& self, Vec2 point);

/// The way to strafe, given the `bearing` of the middle and how far outside its orbit the enemy is.
inline Vec2 strafing_way(Vec2 inward, int side, Length error) {
    return scaled(left_of(inward), side, 1) + scaled(inward, std::clamp(error, -one_u, one_u), one_u);
}

/// A strafe keeps to a side for at least this long, so that it does not jitter.
constexpr Ticks shortest_side{8};

inline bool changes_side(const Mind& mind, const motion::Outcome& move, Ticks now) {
    return now >= mind.side_ends || (now - mind.side_since >= shortest_side && move.thwarted());
}

/// The side to strafe to: 1 for left and -1 for right. It changes on a timer, and when that way is blocked.
int current_side(Agent& agent);

/// Goes to that side from now on, and starts its timer afresh if that is a change.
void take_side(Agent& agent, int side);

/// Drifts sideways, facing its opponent.
void drift(Agent& agent);

/// Keeps count of how long the enemy has been unable to retreat, which decides when it is cornered.
void watch_retreat(Agent& agent);

/// The players whom a body there might have to steer round.
PlayerSet players_in_the_way(const Senses& senses, Vec2 at, Length half_size);

/// Sets the enemy's step, steering it round any player in the way whom it is not fighting.
void walk(Agent& agent, Vec2 step);

// think.cpp

/// Keeps track of the enemy's leader and of the way to its target, whatever else it is doing. It
/// does nothing for one that has no leader, unless it `checks_reach` on this tick.
void keep_watch(Agent& agent);

/// Runs one tick of the state machine.
void decide(Agent& agent);

/// Acts on a choice that had to wait until everyone had thought.
void carry_out_late(Agent& agent, const Choice& choice);

/// Of several asking for a slot, the one that attacked longest ago gets it. The others choose again.
void answer_slot_requests(const Senses& senses, Controls& controls);

} // namespace skerry::enemy::ai
