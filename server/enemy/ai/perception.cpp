#include "server/enemy/ai/self.hpp"

#include "server/enemy/ai/shortlist.hpp"

#include <algorithm>
#include <utility>

namespace skerry::enemy::ai {

[[gnu::noinline]] ActorId notice(const Self& self, Length furthest) {
    const Senses& senses = self.senses;
    const bool disguised = self.mind.phase == world::Phase::disguised;
    const Length range = std::min(disguised ? self.kind.reveal_range : self.kind.detection_range, furthest);
    const bool all_round =
        disguised || self.mind.in_fight() || self.kind.vision_half_angle == core::half_turn;

    std::pair<std::int64_t, ActorId> nearest{core::squared(range) + 1, ActorId::none};
    const auto consider = [&](const Actor& other) {
        const Vec2 offset = other.at - self.at();
        const std::pair candidate{dot(offset, offset), other.id};
        const bool noticed = candidate < nearest && other.standing && !other.sheltered &&
                             other.team != self.team() && !beyond_leash(self, other) &&
                             (all_round || offset == Vec2{} ||
                              within(self.facing, angle_of(offset), self.kind.vision_half_angle)) &&
                             self.sees(other.at);
        nearest = noticed ? candidate : nearest;
        return noticed;
    };
    const auto consider_enemy = [&](Index i) { return consider(senses.enemy(i)); };
    if (self.team() == Team::party) {
        nearest_body(senses.bodies, self.at(), range, consider_enemy);
        return nearest.second;
    }
    for_each_player(senses.players, senses.player_index.near(self.at(), range), consider);
    if (senses.shortlists == nullptr) {
        std::ranges::for_each(senses.charmed, consider_enemy);
    } else if (senses.shortlists->charmed.may_have_near(self.at(), range)) {
        senses.shortlists->charmed.nearest(self.at(), range, consider_enemy);
    }
    return nearest.second;
}

bool roams(const Self& self) {
    const world::Phase idle = self.mind.idle.phase;
    return idle == world::Phase::patrol ||
           (idle != world::Phase::wander && self.mind.leader != ActorId::none);
}

} // namespace skerry::enemy::ai
