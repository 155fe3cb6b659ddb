#include "server/enemy/ai/dormancy.hpp"

#include <algorithm>

namespace skerry::enemy::ai {
namespace {

Ticks end_of_standing_still(const Self& self) {
    const Mind& mind = self.mind;
    constexpr Ticks never{INT32_MAX};
    const auto once_facing = [&](Angle wanted, Ticks end) {
        return self.facing == wanted ? end : self.now();
    };
    switch (mind.phase) {
    case world::Phase::guard:
    case world::Phase::asleep: return once_facing(mind.idle.facing, never);
    case world::Phase::disguised:
        return once_facing(mind.idle.facing, self.now() >= mind.phase_ends ? never : self.now());
    case world::Phase::wander:
        return once_facing(mind.idle.look, std::min(mind.idle.next_look, mind.idle.next_stroll));
    case world::Phase::look_busy: return once_facing(mind.idle.look, mind.phase_ends);
    default: return self.now();
    }
}

} // namespace

Ticks next_concern(const Self& self, const Repertoire& repertoire, const motion::Intent& intent) {
    const Mind& mind = self.mind;
    if (repertoire.restless || intent.step != Vec2{} || mind.leader != ActorId::none || !mind.saw_nobody) {
        return self.now();
    }
    const Ticks end = end_of_standing_still(self);
    return repertoire.long_sighted ? std::min(end, next_far_look(self.now() + one_tick, self.id())) : end;
}

} // namespace skerry::enemy::ai
