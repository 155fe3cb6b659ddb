#include "server/enemy/ai/reach.hpp"

#include "server/enemy/ai/judge.hpp"
#include "server/enemy/ai/route.hpp"

#include <algorithm>

namespace skerry::enemy::ai {
namespace {

using world::Reason;

/// How far to either side of the straight line a way round a small obstacle may lie.
constexpr Length widest_sidestep = 3 * one_u;

template <typename T>
bool inside(T value, const defs::Bounds<T>& bounds) {
    return value >= bounds.min.value_or(value) && value <= bounds.max.value_or(value);
}

/// Leaves out the requirements that come true by waiting, such as a charge or the enemy's aim.
bool may_come_to_hold(const Self& self, const defs::Behavior& behavior, const Actor& target) {
    const defs::Requirements& when = behavior.when;
    const auto chosen = self.mind.times_chosen[&behavior - self.kind.behaviors.data()];
    return inside(self.fighter.vitals.health(), when.own_health) &&
           when.berserk.value_or(self.mind.berserk) == self.mind.berserk &&
           chosen < when.max_times.value_or(INT32_MAX) &&
           (needs_no_opponent(behavior) || inside(target.health, when.target_health));
}

/// Whether some behavior would start that attack on a target who is in sight at that distance.
bool would_use(const Self& self, const defs::Attack& attack, const Actor& target, Length distance) {
    const auto id = static_cast<defs::AttackId>(&attack - self.kind.attacks.data());
    return std::ranges::any_of(self.kind.behaviors, [&](const defs::Behavior& behavior) {
        const bool starts_it = behavior.attack == id || (attack.equipment && behavior.fire_equipment) ||
                               (behavior.any_attack && suits(self, attack, target));
        const defs::Bounds<Length>& band = behavior.when.distance;
        const bool waives_min = self.cornered() && names_attack(behavior);
        const bool in_band = waives_min ? distance <= band.max.value_or(distance) : inside(distance, band);
        return starts_it && may_come_to_hold(self, behavior, target) &&
               (needs_no_opponent(behavior) || (in_band && behavior.when.line_of_sight.value_or(true)));
    });
}

/// An attack's range may be longer than its shape, so the shape decides. A lunge stops at the water's edge.
bool covers_from(const Self& self, const defs::Attack& attack, Vec2 from, const Actor& target) {
    const world::TileMap& map = self.senses.map;
    const Angle facing = angle_of(target.at - from);
    if (attack.lunge > 0 && self.kind.speed != Speed{}) {
        const Vec2 end = from + clamped(target.at - from, attack.lunge);
        from = map.furthest(from, end, self.kind.half_size, self.barriers());
    }
    // What is placed by the attacker gets no nearer to the target than its pattern carries it.
    const Length carried = attack.pattern.furthest();
    const Vec2 aim = attack.effect.place == defs::Anchor::target
                         ? target.at
                         : from + clamped(target.at - from, carried > 0 ? carried + self.kind.half_size : 0);
    const combat::Launch launch{.from = {from, self.kind.half_size, self.id()},
                                .team = self.team(),
                                .facing = facing,
                                .aim = aim,
                                .target = target.id};
    return covers(combat::traits_of(attack.effect.kind).shape(attack.effect, launch, map), target.at,
                  target.half_size);
}

[[gnu::noinline]] bool can_land(const Self& self, Vec2 from, const Actor& target) {
    const Length distance = edge_distance(from, self.kind.half_size, target.at);
    return std::ranges::any_of(self.kind.attacks, [&](const defs::Attack& attack) {
        return distance <= attack.range.max && (self.mind.berserk || !attack.berserk_only) &&
               combat::traits_of(attack.effect.kind).needs_no_path &&
               would_use(self, attack, target, distance) && self.senses.map.in_sight(from, target.at) &&
               covers_from(self, attack, from, target);
    });
}

bool body_passes(const Self& self, Vec2 from, Vec2 to) {
    return self.senses.map.passes(from, to, self.kind.half_size, self.barriers());
}

/// A target beside a wall leaves no room for a larger body on the same spot, so any spot that touches it
/// will do.
bool has_lane(const Self& self, Vec2 from, Vec2 target) {
    if (body_passes(self, from, target)) {
        return true;
    }
    if (!self.senses.map.passes(from, target, 0, self.barriers())) {
        return false;
    }
    const Length side = self.kind.half_size;
    for (const Length y : {0, -side, side}) {
        for (const Length x : {0, -side, side}) {
            if ((x != 0 || y != 0) && body_passes(self, from, target + Vec2{x, y})) {
                return true;
            }
        }
    }
    return false;
}

bool can_walk_into_range(const Self& self, const Actor& target) {
    const Vec2 stop = self.senses.map.furthest(self.at(), target.at, self.kind.half_size, self.barriers());
    return can_land(self, stop, target);
}

/// Tries two straight legs, by way of a point beside the start, the middle or the end of the straight line.
bool has_way_round(const Self& self, Vec2 target) {
    const Vec2 way = target - self.at();
    const Vec2 aside = with_length(left_of(way), one_u);
    for (Length off = -widest_sidestep; off <= widest_sidestep; off += one_u) {
        for (const int halves : {1, 0, 2}) {
            const Vec2 corner = self.at() + scaled(way, halves, 2) + scaled(aside, off, one_u);
            if (body_passes(self, self.at(), corner) && has_lane(self, corner, target)) {
                return true;
            }
        }
    }
    return false;
}

bool can_get_there(const Self& self, const Actor& target) {
    // One that has been barred for this long has shown that it does not find the way round.
    const bool resourceful = self.mind.barred_for * 2 <= self.senses.rules.ai.de_aggro_time;
    return has_lane(self, self.at(), target.at) || can_walk_into_range(self, target) ||
           (resourceful && has_way_round(self, target.at));
}

bool ever_closes_in(const Self& self, const Actor& target) {
    return self.kind.speed != Speed{} &&
           std::ranges::any_of(self.kind.behaviors, [&](const defs::Behavior& behavior) {
               const bool nears = behavior.move == defs::Move::chase || behavior.move == defs::Move::circle ||
                                  (behavior.move == defs::Move::strafe && behavior.orbit);
               const bool dashes =
                   names_attack(behavior) && behavior.attack != defs::AttackId::none &&
                   combat::traits_of(combat::attack_of(self.kind, behavior.attack).effect.kind)
                       .needs_clear_lane;
               return (nears || dashes) && !needs_no_opponent(behavior) &&
                      may_come_to_hold(self, behavior, target);
           });
}

bool wedged(const Self& self) {
    const defs::BehaviorId running = self.mind.behavior;
    const motion::Outcome& move = self.last_move();
    return move.terrain && move.first_body == ActorId::none && move.thwarted() &&
           self.mind.state() == world::State::chasing && running != defs::BehaviorId::none &&
           self.behavior(running).move == defs::Move::chase;
}

} // namespace

Reach reach_to_target(const Self& self, const Actor& target) {
    const Mind& mind = self.mind;
    const bool stuck = wedged(self);
    const bool on_a_path = !stuck && is_current(mind.route, self.now()) && mind.route.leg.reachable;
    // With no count to clear, `clear` and `delayed` come to the same, so a horde in a maze tests no lanes.
    const bool has_count = mind.barred_for > Ticks{};
    if (!has_count && (on_a_path || mind.held_back)) {
        return Reach::delayed;
    }
    // Where no line passes there is no lane either, so the line goes first if it is likely to settle the
    // matter.
    const bool behind_another = self.last_move().first_enemy != ActorId::none;
    const bool walled_off =
        (mind.barred || behind_another) && !self.senses.map.passes(self.at(), target.at, 0, self.barriers());
    const bool queueing = behind_another && !walled_off;
    if (!has_count && queueing) {
        return Reach::delayed;
    }
    if ((!stuck && !walled_off && has_lane(self, self.at(), target.at)) ||
        can_land(self, self.at(), target)) {
        return Reach::clear;
    }
    return on_a_path || queueing || mind.held_back ? Reach::delayed : Reach::barred;
}

bool within_reach(const Self& self, const Actor& opponent) {
    return can_land(self, self.at(), opponent) || can_get_there(self, opponent);
}

const Actor* blocker_of(const Self& self) {
    const motion::Outcome& move = self.last_move();
    const bool by_a_player = move.first_body != move.first_enemy && move.first_body != self.mind.target;
    return by_a_player && move.thwarted() ? self.senses.find_player(move.first_body) : nullptr;
}

Reason why_no_answer(const Self& self, const Actor& opponent) {
    if (const Reason reason = out_of_bounds(self, opponent); reason != Reason::none) {
        return reason;
    }
    // A way round is only a forecast, so it counts once the enemy has had a swing, and no kill can be free.
    const bool answers =
        can_land(self, self.at(), opponent) ||
        (ever_closes_in(self, opponent) &&
         (self.mind.has_swung ? can_get_there(self, opponent) : has_lane(self, self.at(), opponent.at)));
    return answers ? Reason::none : Reason::unreachable;
}

Reason reason_to_give_up(const Self& self) {
    const Mind& mind = self.mind;
    if (mind.target == ActorId::none || self.provoked()) {
        return Reason::none;
    }
    const Actor* const opponent = self.opponent();
    if (opponent == nullptr) {
        return Reason::target_lost;
    }
    if (const Reason reason = out_of_bounds(self, *opponent); reason != Reason::none) {
        return reason;
    }
    const bool timed_out = mind.barred && mind.barred_for > self.senses.rules.ai.de_aggro_time;
    return timed_out ? Reason::unreachable : Reason::none;
}

} // namespace skerry::enemy::ai
