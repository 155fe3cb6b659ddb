#include "server/enemy/ai/dormancy.hpp"

#include "server/enemy/ai/judge.hpp"

#include <algorithm>

namespace skerry::enemy::ai {

AlertArea::AlertArea(const Senses& senses) {
    for (const Actor& player : senses.players) {
        add(player.at);
    }
    for (const Index i : senses.charmed) {
        add(senses.bodies.at[i]);
    }
}

void AlertArea::add(Vec2 at) {
    for (const Length y : {at.y - range, at.y, at.y + range}) {
        for (const Length x : {at.x - range, at.x, at.x + range}) {
            rows_[patch(y)] |= std::uint64_t{1} << patch(x);
        }
    }
}

bool has_nothing_to_do(const Self& self, const motion::Intent& intent) {
    const Mind& mind = self.mind;
    const bool standing = mind.phase == world::Phase::guard || mind.phase == world::Phase::asleep ||
                          (mind.phase == world::Phase::disguised && self.now() >= mind.phase_ends);
    return standing && !mind.in_fight() && intent.step == Vec2{} && self.facing == mind.idle.facing &&
           mind.leader == ActorId::none && self.fighter.at_ease() &&
           std::max(self.kind.detection_range, self.kind.reveal_range) <= AlertArea::range &&
           std::ranges::none_of(self.kind.behaviors, needs_no_opponent);
}

} // namespace skerry::enemy::ai
