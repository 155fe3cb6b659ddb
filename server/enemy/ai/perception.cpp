#include "server/enemy/ai/self.hpp"

#include <algorithm>
#include <utility>

namespace skerry::enemy::ai {
namespace {

bool can_land_from_here(const Self& self, const Actor& target) {
    const Length distance = self.distance_to(target.at);
    const auto reaches = [&](const defs::Attack& attack) {
        return distance <= attack.range.max && (self.mind.berserk || !attack.berserk_only) &&
               combat::traits_of(attack.effect.kind).needs_no_path;
    };
    return std::ranges::any_of(self.kind.attacks, reaches) && self.sees(target.at);
}

bool terrain_bars(const Self& self, const Actor& target) {
    const defs::BehaviorId running = self.mind.behavior;
    const defs::Behavior* behavior = running == defs::BehaviorId::none ? nullptr : &self.behavior(running);
    if (behavior != nullptr && behavior->path == defs::Path::graph) {
        return !self.mind.route.leg.reachable;
    }
    const motion::Outcome& move = self.last_move();
    const bool wedged = behavior != nullptr && behavior->move == defs::Move::chase && move.terrain &&
                        move.first_body == ActorId::none && move.thwarted();
    return wedged || !self.senses.map.passes(self.at(), target.at, 0, self.barriers());
}

} // namespace

[[gnu::noinline]] ActorId notice(const Self& self) {
    const Senses& senses = self.senses;
    const bool disguised = self.mind.phase == world::Phase::disguised;
    const Length range = disguised ? self.kind.reveal_range : self.kind.detection_range;
    const bool all_round = disguised || self.mind.state() != world::State::idle;

    std::pair<std::int64_t, ActorId> nearest{core::squared(range) + 1, ActorId::none};
    const auto consider = [&](const Actor& other) {
        const Vec2 offset = other.at - self.at();
        const std::pair candidate{dot(offset, offset), other.id};
        if (candidate < nearest && other.standing && !other.sheltered && other.team != self.fighter.team() &&
            !beyond_leash(self, other) &&
            (all_round || offset == Vec2{} ||
             within(self.facing, angle_of(offset), self.kind.vision_half_angle)) &&
            self.sees(other.at)) {
            nearest = candidate;
        }
    };
    if (self.fighter.team() == Team::party) {
        senses.bodies.grid.near(self.at(), range, [&](Index i) { consider(senses.enemy(i)); });
    } else {
        std::ranges::for_each(senses.players, consider);
        std::ranges::for_each(senses.charmed, [&](Index i) { consider(senses.enemy(i)); });
    }
    return nearest.second;
}

bool roams(const Self& self) {
    const world::Phase idle = self.mind.idle.phase;
    return idle == world::Phase::patrol ||
           (idle != world::Phase::wander && self.mind.leader != ActorId::none);
}

bool beyond_leash(const Self& self, const Actor& target) {
    return !within(self.mind.post, target.at, self.leash_radius());
}

bool unreachable(const Self& self, const Actor& target) {
    return terrain_bars(self, target) && !can_land_from_here(self, target);
}

} // namespace skerry::enemy::ai
