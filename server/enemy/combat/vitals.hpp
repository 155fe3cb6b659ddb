#pragma once

#include "server/enemy/defs/definitions.hpp"
#include "shared/core/ids.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace skerry::enemy::combat {

struct Affliction {
    Ticks since;
    Ticks until;
    ActorId source{};
};
SKERRY_FIELDS(Affliction, since, until, source)

/// Health and statuses, alike for players and enemies.
struct Vitals {
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    world::StatusSet statuses;
    std::int32_t venom_per_second = 0;
    /// Of the statuses that it has. Of those that have ended, only what the two functions below give is
    /// hashed, so nothing else may be read.
    std::array<Affliction, count_of<world::Status>> afflictions{};

    /// When the latest of the statuses that disable it ends or ended; 0 if it has had none.
    Ticks disabled_until() const {
        using enum world::Status;
        return std::max({affliction(freeze).until, affliction(stun).until, affliction(sleep).until});
    }
    ActorId last_charmer() const { return affliction(world::Status::charm).source; }

    const Affliction& affliction(world::Status status) const { return afflictions[index_of(status)]; }
    /// Rounded down, so that only full health is 1.
    Ratio health() const {
        return hp == max_hp ? Ratio{} : Ratio{static_cast<std::int32_t>(std::int64_t{hp} * 1000 / max_hp)};
    }
};

world::Ability ability_when_afflicted(const Vitals& vitals, const defs::StatusRules& rules, Ticks now);

/// What its statuses leave it able to do.
inline world::Ability ability(const Vitals& vitals, const defs::StatusRules& rules, Ticks now) {
    return vitals.statuses.empty() ? world::Ability{} : ability_when_afflicted(vitals, rules, now);
}

inline bool helpless(const world::Ability& ability) {
    return ability.speed.permille == 0 && !ability.can_attack;
}

/// The status that tints it. Meaningless if it has none.
world::Status newest_status(const Vitals& vitals);

} // namespace skerry::enemy::combat
