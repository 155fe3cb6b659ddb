#include "shared/brain/attention.hpp"

#include "shared/core/random.hpp"

#include <algorithm>

namespace skerry::brain {
namespace {

bool is_lasting(const replica::Telegraph& telegraph, const world::PlayerRules& rules) {
    // A charge is long too, but it passes by.
    const bool passes = telegraph.shot || (telegraph.shape.body > 0 && telegraph.shape.travel > 0);
    return !passes && telegraph.ends - telegraph.hits > rules.dodge_time;
}

} // namespace

Attention::Sighting Attention::sight(std::uint32_t attack, Angle facing, Ticks now) {
    Sighting sighting{attack, now, facing, now};
    const auto seen = std::ranges::lower_bound(earlier_, attack, {}, &Sighting::attack);
    // A restarted server counts ticks from 0 again, and gives the same ids to other attacks.
    if (seen != earlier_.end() && seen->attack == attack && seen->faced_at <= now) {
        sighting = *seen;
    }
    if (now > sighting.faced_at) {
        sighting.turn = turn_between(sighting.facing, facing) / (now - sighting.faced_at).count;
        sighting.facing = facing;
        sighting.faced_at = now;
    }
    return on_show_.emplace_back(sighting);
}

const Dangers& Attention::notice(const replica::WorldView& view, const Skill& skill) {
    const Ticks now = view.whole_tick();
    earlier_.swap(on_show_);
    on_show_.clear();
    const auto overlooks = [&](std::uint32_t attack) {
        const std::uint64_t lapse = core::mix(skill.seed + index_of(view.seat.value_or(Seat{})), attack);
        return skill.overlooks_one_in > 0 && lapse % skill.overlooks_one_in == 0;
    };

    dangers_.telegraphs.clear();
    for (const replica::Telegraph& telegraph : view.telegraphs) {
        if (telegraph.harmless) {
            continue;
        }
        const Sighting seen = sight(telegraph.id, telegraph.shape.facing, now);
        const bool lasting = is_lasting(telegraph, view.catalogue->player);
        // Whoever overlooked the warning still sees the fire.
        const bool plain_to_see = lasting && now > telegraph.hits + skill.reaction;
        if (now - seen.since >= skill.reaction && (plain_to_see || !overlooks(telegraph.id))) {
            dangers_.telegraphs.push_back(
                {&telegraph, lasting, lasting && now >= telegraph.hits ? seen.turn : 0});
        }
    }
    // A shot has the id of its telegraph, so whoever saw the wind-up needs no more time when it is fired.
    dangers_.projectiles.clear();
    for (const replica::Projectile& shot : view.projectiles) {
        if (!shot.harmless && !shot.lobbed && now - sight(shot.id, {}, now).since >= skill.reaction &&
            !overlooks(shot.id)) {
            dangers_.projectiles.push_back(&shot);
        }
    }
    std::ranges::sort(on_show_, {}, &Sighting::attack);
    return dangers_;
}

} // namespace skerry::brain
