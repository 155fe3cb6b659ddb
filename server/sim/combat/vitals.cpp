#include "server/sim/combat/vitals.hpp"

namespace skerry::sim::combat {

world::Ability ability_when_afflicted(const Vitals& vitals, const content::StatusRules& rules, Ticks now) {
    using world::Status;
    const world::StatusSet statuses = vitals.statuses;
    const bool stunned = statuses.has(Status::stun);
    if (statuses.has(Status::freeze) || statuses.has(Status::sleep) ||
        (stunned && now <= vitals.affliction(Status::stun).since + rules.stun_rooted)) {
        return {Ratio{0}, false};
    }
    return {statuses.has(Status::slow) ? rules.slow_speed : Ratio{}, !stunned};
}

world::Status newest_status(const Vitals& vitals) {
    world::Status newest{};
    Ticks since{-1};
    for (std::size_t i = 0; i < vitals.afflictions.size() && !vitals.statuses.empty(); ++i) {
        const auto status = static_cast<world::Status>(i);
        if (vitals.statuses.has(status) && vitals.affliction(status).since >= since) {
            newest = status;
            since = vitals.affliction(status).since;
        }
    }
    return newest;
}

} // namespace skerry::sim::combat
