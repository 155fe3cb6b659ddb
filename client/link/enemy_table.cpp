#include "client/link/enemy_table.hpp"

#include <bit>
#include <utility>

namespace skerry::link {
namespace {

using replica::slots_per_block;
using replica::steps_per_u;

static_assert(slots_per_block == 32, "A block's slots are the bits of one word.");

/// The focus may move this far before the table is surveyed again.
constexpr Length focus_slack = 2 * one_u;
/// A larger body may reach into the focus from outside it.
constexpr Length giant_half_size = 3 * one_u / 2;
/// The largest map that the window draws has about this many of its smallest squares across.
constexpr std::int32_t most_chart_columns = 256;

/// Updates come in no order, so each would otherwise wait for its track to come from memory.
constexpr std::size_t updates_fetched_ahead = 12;

void fetch_early([[maybe_unused]] std::span<const EnemyTrack> tracks, [[maybe_unused]] std::uint32_t slot) {
#ifdef __GNUC__
    // A track may lie across two cache lines.
    if (slot + 1 < tracks.size()) {
        __builtin_prefetch(&tracks[slot], 1);
        __builtin_prefetch(&tracks[slot + 1], 1);
    }
#endif
}

std::uint32_t bit_of(std::uint32_t slot) {
    return 1U << slot % slots_per_block;
}

Length axis_distance(Vec2 a, Vec2 b) {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
}

std::int32_t in_steps(Length length) {
    return static_cast<std::int32_t>(std::int64_t{length} * steps_per_u / one_u);
}

bool is_much_the_same(Focus focus, const Focus& before) {
    return axis_distance(*std::exchange(focus.centre, before.centre), *before.centre) <= focus_slack &&
           focus == before;
}

/// Returns null if the slot is empty. A horde's blocks are mostly full, and those need no search.
const replica::Enemy* enemy_in(const replica::Span<replica::Enemy>& block, std::uint32_t slot) {
    const auto found = block.items.size() == slots_per_block
                           ? block.items.begin() + slot % slots_per_block
                           : std::ranges::lower_bound(block.items, slot, {}, &replica::Enemy::slot);
    return found != block.items.end() && found->slot == slot ? &*found : nullptr;
}

bool plays_once(world::Phase phase) {
    using enum world::Phase;
    return state_of(phase) == world::State::attacking || phase == display || phase == hurt || phase == dead;
}

/// Runs the clip on from the enemy's last update, much as the server has.
void animate(Enemy& shown, std::span<const world::Clip> clips) {
    if (shown.age > Ticks{} && index_of(shown.net.clip) < clips.size()) {
        const std::int64_t length = std::max(clips[index_of(shown.net.clip)].length.count, 1);
        const std::int64_t frame = std::int64_t{shown.net.anim_frame} + shown.age.count;
        shown.net.anim_frame = static_cast<std::uint8_t>(
            plays_once(shown.net.phase) ? std::min(frame, length - 1) : frame % length);
    }
}

} // namespace

EnemyTable::EnemyTable(std::shared_ptr<const world::Catalogue> catalogue) : catalogue_(std::move(catalogue)) {
    for (const world::ArchetypeEntry& archetype : catalogue_->archetypes) {
        kinds_.push_back({archetype.tier == world::Tier::boss || archetype.half_size > giant_half_size,
                          archetype.fauna, catalogue_->models[archetype.model].clips});
    }
}

void EnemyTable::apply(const replica::Page& page, const Delivery& delivery) {
    if (page.tick >= newest_) {
        newest_ = page.tick;
        cut_to(page.block_count);
    }
    for (const replica::Span<replica::Enemy>& block : page.blocks) {
        std::uint32_t slot = block.first;
        for (const replica::Enemy& enemy : block.items) {
            for (; slot < enemy.slot; ++slot) {
                remove(slot);
            }
            put(enemy, delivery, false);
            ++slot;
        }
        for (; slot <= block.last; ++slot) {
            remove(slot);
        }
    }
    for (std::size_t i = 0; i < page.updates.size(); ++i) {
        fetch_early(tracks_,
                    page.updates[std::min(i + updates_fetched_ahead, page.updates.size() - 1)].enemy.slot);
        const auto& [enemy, kind] = page.updates[i];
        if (kind == replica::UpdateKind::gone) {
            remove(enemy.slot);
        } else {
            put(enemy, delivery, kind == replica::UpdateKind::rough);
        }
    }
}

void EnemyTable::cut_to(std::uint32_t block_count) {
    for (std::uint32_t slot = block_count * slots_per_block; slot < tracks_.size(); ++slot) {
        remove(slot);
    }
    tracks_.resize(std::size_t{block_count} * slots_per_block);
    watched_.resize(block_count);
}

inline void EnemyTable::put(const replica::Enemy& enemy, const Delivery& delivery, bool rough) {
    if (enemy.slot >= tracks_.size()) {
        cut_to(enemy.slot / slots_per_block + 1);
    }
    EnemyTrack& track = tracks_[enemy.slot];
    if (!chart_.counts.empty()) {
        move_on_chart(track, enemy);
    }
    const bool known = track.present() && track.net().actor_id == enemy.net.actor_id;
    if (!known) {
        count_ += track.present() ? 0 : 1;
        arrivals_.push_back({enemy.slot, enemy.net.actor_id});
    }
    if (known && !rough) {
        track.update(enemy, delivery);
    } else {
        track.reset(enemy, delivery.tick, rough);
    }
    watch_if_wanted(enemy.slot, enemy.transform, enemy.net);
}

void EnemyTable::remove(std::uint32_t slot) {
    if (slot >= tracks_.size() || !tracks_[slot].present()) {
        return;
    }
    EnemyTrack& track = tracks_[slot];
    if (std::uint32_t* const count = count_under(track.transform(), track.net().phase)) {
        --*count;
    }
    track.end();
    --count_;
    watched_[slot / slots_per_block] &= ~bit_of(slot);
}

bool EnemyTable::is_watched(std::uint32_t slot) const {
    return slot < tracks_.size() && (watched_[slot / slots_per_block] & bit_of(slot)) != 0;
}

inline void EnemyTable::watch_if_wanted(std::uint32_t slot, const replica::EnemyTransform& at,
                                        const replica::EnemyNet& net) {
    const bool wanted =
        area_.holds(at) || kinds_[index_of(net.archetype)].always_listed ||
        (surveyed_ && (net.actor_id == surveyed_->followed[0] || net.actor_id == surveyed_->followed[1]));
    std::uint32_t& word = watched_[slot / slots_per_block];
    word = wanted ? word | bit_of(slot) : word & ~bit_of(slot);
}

bool EnemyTable::is_quarry(const replica::EnemyNet& net) const {
    return net.phase != world::Phase::dead && !kinds_[index_of(net.archetype)].fauna;
}

void EnemyTable::draw(View& view, std::span<const Upcoming> upcoming, Vec2 player) {
    std::optional<Focus> focus = count_ > most_without_focus ? view.focus : std::nullopt;
    if (focus) {
        focus->centre = focus->centre.value_or(player);
    }
    follow(focus, view.whole_tick());
    if (const std::size_t quarry = list(view); focus && quarry < focus->at_least && area_ != Area{}) {
        survey(view.whole_tick());
        list(view);
    }
    steered_.assign(watched_.size(), 0);
    for (const Upcoming& each : upcoming) {
        steer(view, each);
    }
    view.enemies_left_out = count_ - view.enemies.size();
    view.arrivals = std::exchange(arrivals_, {});
    if (focus && focus->charted) {
        begin_chart();
        view.chart = chart_;
    } else {
        view.chart = {};
    }
}

void EnemyTable::follow(const std::optional<Focus>& focus, Ticks now) {
    const bool same = focus && surveyed_ ? is_much_the_same(*focus, *surveyed_) : !focus && !surveyed_;
    // A widened area is drawn in again as enemies come nearer.
    if (!same || (widened_at_ && now - *widened_at_ >= one_second)) {
        surveyed_ = focus;
        survey(now);
    }
}

void EnemyTable::survey(Ticks now) {
    const auto watch = [&](std::optional<Vec2> reach) {
        area_ = {};
        if (reach) {
            const Vec2 low = *surveyed_->centre - *reach;
            const Vec2 high = *surveyed_->centre + *reach;
            area_ = {in_steps(low.x) - 1, in_steps(low.y) - 1, in_steps(high.x) + 1, in_steps(high.y) + 1};
        }
        std::size_t quarry = 0;
        for (std::uint32_t slot = 0; slot < tracks_.size(); ++slot) {
            if (tracks_[slot].present()) {
                watch_if_wanted(slot, tracks_[slot].transform(), tracks_[slot].net());
                quarry += is_watched(slot) && is_quarry(tracks_[slot].net()) ? 1 : 0;
            }
        }
        return quarry;
    };
    widened_at_.reset();
    if (!surveyed_) {
        watch(std::nullopt);
        return;
    }
    // Twice as many are taken in as are needed, so that the next survey is not due at the first death.
    const Vec2 reach = surveyed_->reach + Vec2{focus_slack, focus_slack};
    if (const std::size_t plenty = 2 * surveyed_->at_least; watch(reach) < plenty) {
        widened_at_ = now;
        const std::optional<Length> wider = reach_for(plenty, *surveyed_->centre);
        watch(wider ? std::optional(Vec2{std::max(reach.x, *wider), std::max(reach.y, *wider)})
                    : std::nullopt);
    }
}

std::optional<Length> EnemyTable::reach_for(std::size_t quarry, Vec2 centre) const {
    // This is a heap of the least distances so far, with the greatest of them on top.
    std::vector<Length> nearest;
    for (const EnemyTrack& track : tracks_) {
        const Length distance = axis_distance(track.transform().position(), centre);
        if (!track.present() || (nearest.size() == quarry && distance >= nearest.front()) ||
            !is_quarry(track.net())) {
            continue;
        }
        if (nearest.size() == quarry) {
            std::ranges::pop_heap(nearest);
            nearest.pop_back();
        }
        nearest.push_back(distance);
        std::ranges::push_heap(nearest);
    }
    return nearest.size() == quarry ? std::optional(nearest.front()) : std::nullopt;
}

std::size_t EnemyTable::list(View& view) {
    first_listed_.resize(watched_.size());
    std::uint32_t listed = 0;
    for (std::size_t block = 0; block < watched_.size(); ++block) {
        first_listed_[block] = listed;
        listed += watched_[block] == 0 ? 0 : std::popcount(watched_[block]);
    }
    view.enemies.resize(listed);
    listed_.resize(listed);
    std::size_t place = 0;
    for (std::uint32_t block = 0; block < watched_.size(); ++block) {
        for (std::uint32_t left = watched_[block]; left != 0; left &= left - 1) {
            view.enemies[place++].slot = block * slots_per_block + std::countr_zero(left);
        }
    }
    std::ranges::transform(view.enemies, listed_.begin(),
                           [&](const Enemy& shown) { return tracks_[shown.slot]; });

    std::size_t quarry = 0;
    for (auto track = listed_.begin(); Enemy & shown : view.enemies) {
        (track++)->show(view.tick, shown);
        animate(shown, kinds_[index_of(shown.net.archetype)].clips);
        quarry += is_quarry(shown.net) ? 1 : 0;
    }
    return quarry;
}

void EnemyTable::steer(View& view, const Upcoming& upcoming) {
    meetings_.clear();
    for (const replica::Span<replica::Enemy>& span : upcoming.page->blocks) {
        const std::uint32_t block = span.first / slots_per_block;
        if (block >= watched_.size()) {
            continue;
        }
        for (std::uint32_t left = watched_[block] & ~steered_[block]; left != 0; left &= left - 1) {
            if (const replica::Enemy* next = enemy_in(span, span.first + std::countr_zero(left))) {
                meet(*next);
            }
        }
        steered_[block] = watched_[block];
    }
    for (const auto& [enemy, kind] : upcoming.page->updates) {
        if (kind == replica::UpdateKind::exact && is_watched(enemy.slot)) {
            meet(enemy);
        }
    }
    for (const auto& [place, next] : meetings_) {
        listed_[place].show_toward(next, upcoming.delivery, view.tick, view.enemies[place]);
    }
}

/// Notes the update of a listed enemy, unless an earlier one has been noted.
void EnemyTable::meet(const replica::Enemy& next) {
    const std::uint32_t block = next.slot / slots_per_block;
    if ((steered_[block] & bit_of(next.slot)) == 0) {
        steered_[block] |= bit_of(next.slot);
        const int earlier = std::popcount(watched_[block] & (bit_of(next.slot) - 1));
        meetings_.push_back({first_listed_[block] + earlier, next});
    }
}

inline void EnemyTable::move_on_chart(const EnemyTrack& track, const replica::Enemy& enemy) {
    const replica::EnemyTransform& from = track.transform();
    const bool same_square =
        ((from.x ^ enemy.transform.x) | (from.y ^ enemy.transform.y)) >> chart_shift_ == 0;
    if (track.present() && same_square && track.net().phase == enemy.net.phase) {
        return;
    }
    if (std::uint32_t* const count = track.present() ? count_under(from, track.net().phase) : nullptr) {
        --*count;
    }
    if (std::uint32_t* const count = count_under(enemy.transform, enemy.net.phase)) {
        ++*count;
    }
}

void EnemyTable::begin_chart() {
    if (!chart_.counts.empty()) {
        return;
    }
    const Vec2 steps{catalogue_->map.width() * steps_per_u, catalogue_->map.height() * steps_per_u};
    // A square of 8 steps is the smallest whose side is a whole Length.
    chart_shift_ = 3;
    while (std::max(steps.x, steps.y) > most_chart_columns << chart_shift_) {
        ++chart_shift_;
    }
    const auto squares = [&](std::int32_t span) { return (std::max(span - 1, 0) >> chart_shift_) + 1; };
    chart_ = {(one_u << chart_shift_) / steps_per_u, squares(steps.x),
              std::vector<std::uint32_t>(static_cast<std::size_t>(squares(steps.x)) * squares(steps.y))};
    for (const EnemyTrack& track : tracks_) {
        if (std::uint32_t* const count =
                track.present() ? count_under(track.transform(), track.net().phase) : nullptr) {
            ++*count;
        }
    }
}

/// Returns null if there is no chart, or if the enemy is dead or off the map.
std::uint32_t* EnemyTable::count_under(const replica::EnemyTransform& at, world::Phase phase) {
    const std::int32_t column = at.x >> chart_shift_;
    const std::size_t square = static_cast<std::size_t>(at.y >> chart_shift_) * chart_.columns + column;
    return column < chart_.columns && square < chart_.counts.size() && phase != world::Phase::dead
               ? &chart_.counts[square]
               : nullptr;
}

} // namespace skerry::link
