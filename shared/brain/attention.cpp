#include "shared/brain/attention.hpp"

#include "shared/core/random.hpp"

#include <algorithm>

namespace skerry::brain {

const Dangers& Attention::notice(const replica::WorldView& view, const Skill& skill) {
    const Ticks now = view.whole_tick();
    earlier_.swap(on_show_);
    on_show_.clear();
    // A shot has the id of its telegraph, so whoever saw the wind-up needs no more time when it is fired.
    const auto has_sunk_in = [&](std::uint32_t attack) {
        const auto seen = std::ranges::lower_bound(earlier_, attack, {}, &Sighting::attack);
        const Ticks since = seen != earlier_.end() && seen->attack == attack ? seen->since : now;
        on_show_.push_back({attack, std::min(since, now)});
        return now - on_show_.back().since >= skill.reaction;
    };
    const auto overlooks = [&](std::uint32_t attack) {
        const std::uint64_t lapse = core::mix(skill.seed + index_of(view.seat.value_or(Seat{})), attack);
        return skill.overlooks_one_in > 0 && lapse % skill.overlooks_one_in == 0;
    };

    dangers_.telegraphs.clear();
    for (const replica::Telegraph& telegraph : view.telegraphs) {
        if (!telegraph.harmless && has_sunk_in(telegraph.id) && !overlooks(telegraph.id)) {
            dangers_.telegraphs.push_back(&telegraph);
        }
    }
    dangers_.projectiles.clear();
    for (const replica::Projectile& shot : view.projectiles) {
        if (!shot.harmless && !shot.lobbed && has_sunk_in(shot.id) && !overlooks(shot.id)) {
            dangers_.projectiles.push_back(&shot);
        }
    }
    std::ranges::sort(on_show_, {}, &Sighting::attack);
    return dangers_;
}

} // namespace skerry::brain
