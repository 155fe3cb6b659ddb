#include "server/enemy/ai/self.hpp"

#include <algorithm>
#include <utility>

namespace skerry::enemy::ai {

[[gnu::noinline]] ActorId notice(const Self& self) {
    const Senses& senses = self.senses;
    const bool disguised = self.mind.phase == world::Phase::disguised;
    const Length range = disguised ? self.kind.reveal_range : self.kind.detection_range;
    const bool all_round = disguised || self.mind.in_fight();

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

} // namespace skerry::enemy::ai
