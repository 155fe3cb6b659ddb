#include "shared/replica/snapshot/receiver.hpp"

#include <algorithm>
#include <string_view>

namespace skerry::replica {
namespace {

/// Waiting pages may weigh this much, which is ten ticks of the largest horde when all of it is sent.
constexpr std::size_t max_waiting_weight = 1'500'000;
/// Copies of an event are told apart for this long, and one that is older still is ignored.
constexpr Ticks event_memory = one_second;

bool is_in(const world::Catalogue& catalogue, const Enemy& enemy) {
    if (index_of(enemy.net.archetype) >= catalogue.archetypes.size()) {
        return false;
    }
    const world::Model& model = catalogue.models[catalogue.archetypes[index_of(enemy.net.archetype)].model];
    return enemy.net.clip == world::ClipId::none || index_of(enemy.net.clip) < model.clips.size();
}

bool is_in(const world::Catalogue& catalogue, const EnemyUpdate& update) {
    return update.kind == UpdateKind::gone || is_in(catalogue, update.enemy);
}

bool is_in(const world::Catalogue& catalogue, const Projectile& projectile) {
    return projectile.technique == world::TechniqueId::none ||
           index_of(projectile.technique) < catalogue.techniques.size();
}

bool is_in(const world::Catalogue& catalogue, const NumberedEvent& numbered) {
    using enum world::EventType;
    const std::size_t detail = numbered.event.detail;
    switch (numbered.event.type) {
    case cast: return detail < catalogue.techniques.size();
    case bought: return detail < catalogue.purchases.size();
    case chipped:
    case harvested:
    case box_broken: return detail < catalogue.props.size();
    case room_shut:
    case wave:
    case room_opened: return detail < catalogue.rooms.size();
    default: return true;
    }
}

template <typename Item>
bool all_in(const world::Catalogue& catalogue, const std::vector<Item>& items) {
    return std::ranges::all_of(items, [&](const Item& item) { return is_in(catalogue, item); });
}

/// Describes the first thing that the page names and the catalogue lacks. Gives "" if there is none.
std::string_view missing_from(const world::Catalogue& catalogue, const Page& page) {
    if (!std::ranges::all_of(page.blocks,
                             [&](const auto& block) { return all_in(catalogue, block.items); }) ||
        !all_in(catalogue, page.updates)) {
        return "an archetype or a clip";
    }
    if (page.projectiles && !all_in(catalogue, page.projectiles->items)) {
        return "a technique";
    }
    if (page.props.first + page.props.values.size() > catalogue.props.size()) {
        return "a prop";
    }
    if (page.rooms.first + page.rooms.values.size() > catalogue.rooms.size()) {
        return "a room";
    }
    return all_in(catalogue, page.events) ? "" : "an event's subject";
}

/// Estimates a page's memory, counted in enemies. A packed page unfolds to hundreds of times its bytes.
std::size_t weight_of(const Page& page) {
    const auto weight = [](const auto& span) { return span ? 4 * span->items.size() : 0; };
    return slots_per_block * (1 + page.blocks.size()) + page.updates.size() + 2 * page.events.size() +
           weight(page.players) + weight(page.telegraphs) + weight(page.projectiles) + weight(page.drops);
}

template <typename Item>
bool comes_before(const std::vector<Item>& items, std::size_t index, std::uint32_t key) {
    return index < items.size() && key_of(items[index]) < key;
}

/// Gives the index at which the span ends. Passing it as the next block's `guess` saves a search.
template <typename Item>
std::size_t replace(std::vector<Item>& items, const Span<Item>& span, std::size_t guess = 0) {
    const auto key = [](const Item& item) { return key_of(item); };
    if (comes_before(items, guess, span.first) ||
        (guess > 0 && !comes_before(items, guess - 1, span.first))) {
        guess = std::ranges::lower_bound(items, span.first, {}, key) - items.begin();
    }
    const auto begin = items.begin() + static_cast<std::ptrdiff_t>(guess);
    const auto end =
        std::find_if(begin, items.end(), [&](const Item& item) { return key(item) > span.last; });
    if (end - begin == std::ssize(span.items)) {
        std::ranges::copy(span.items, begin);
    } else {
        items.insert(items.erase(begin, end), span.items.begin(), span.items.end());
    }
    return guess + span.items.size();
}

template <typename Item>
void replace(std::vector<Item>& items, const std::optional<Span<Item>>& span) {
    if (span) {
        replace(items, *span);
    }
}

template <typename Value>
void replace(std::vector<Value>& values, const Run<Value>& run) {
    std::ranges::copy(run.values, values.begin() + run.first);
}

/// Gives the index of the slot's enemy, or the size if it has none. Each empty slot before it puts an enemy
/// one place before its slot, so there is little to search when few are empty.
std::size_t index_of_slot(const std::vector<Enemy>& enemies, std::uint32_t slot) {
    if (enemies.empty() || slot > enemies.back().slot) {
        return enemies.size();
    }
    const std::size_t empty_slots = enemies.back().slot + 1 - enemies.size();
    const std::size_t first = slot - std::min<std::size_t>(slot, empty_slots);
    const std::span likely = std::span(enemies).first(std::min<std::size_t>(slot + 1, enemies.size()));
    const std::size_t index =
        std::ranges::lower_bound(likely.subspan(first), slot, {}, &Enemy::slot) - likely.begin();
    return index < enemies.size() && enemies[index].slot == slot ? index : enemies.size();
}

/// Makes all of a page's removals and additions in one pass each, because every one of them would move the
/// rest of the horde.
void fill_and_empty(std::vector<Enemy>& enemies, std::vector<EnemyUpdate> changes) {
    const auto slot_of = [](const EnemyUpdate& update) { return update.enemy.slot; };
    std::ranges::sort(changes, {}, slot_of);
    changes.erase(std::ranges::unique(changes, {}, slot_of).begin(), changes.end());

    const auto start_of = [&](auto from, auto to, std::uint32_t slot) {
        return std::ranges::lower_bound(from, to, slot, {}, &Enemy::slot);
    };
    auto kept = enemies.begin();
    auto unread = enemies.begin();
    const auto keep_until = [&](auto end) { kept = kept == unread ? end : std::move(unread, end, kept); };
    for (const EnemyUpdate& change : changes) {
        const auto found = start_of(unread, enemies.end(), slot_of(change));
        if (found != enemies.end() && found->slot == slot_of(change)) {
            keep_until(found);
            unread = found + 1;
        }
    }
    keep_until(enemies.end());
    const std::ptrdiff_t count = kept - enemies.begin();

    std::erase_if(changes, [](const EnemyUpdate& change) { return change.kind == UpdateKind::gone; });
    enemies.resize(count + changes.size());
    auto unmoved = enemies.begin() + count;
    auto placed = enemies.end();
    for (; !changes.empty(); changes.pop_back()) {
        const auto later = start_of(enemies.begin(), unmoved, slot_of(changes.back()));
        placed = std::move_backward(later, unmoved, placed);
        *--placed = changes.back().enemy;
        unmoved = later;
    }
}

} // namespace

SnapshotReceiver::SnapshotReceiver(std::shared_ptr<const world::Catalogue> catalogue, KeptEnemies kept)
    : catalogue_(std::move(catalogue)), kept_(kept) {
    state_.epoch = catalogue_->epoch;
    state_.prop_hits_left.resize(catalogue_->props.size());
    state_.rooms.resize(catalogue_->rooms.size());
}

Result<bool> SnapshotReceiver::receive(Page page) {
    if (page.epoch != state_.epoch || (page.tick < state_.tick && page.updates.empty())) {
        return false;
    }
    if (page.tick < state_.tick) {
        page = {.epoch = page.epoch,
                .tick = page.tick,
                .block_count = page.block_count,
                .updates = std::move(page.updates)};
    }
    if (const std::string_view missing = missing_from(*catalogue_, page); !missing.empty()) {
        return Error{"bad page: it names " + std::string(missing) + " that the catalogue lacks"};
    }
    const Ticks tick = page.tick;
    waiting_weight_ += weight_of(page);
    waiting_.emplace(tick, std::move(page));
    while (waiting_weight_ > max_waiting_weight) {
        take_oldest();
    }
    return true;
}

std::vector<Page> SnapshotReceiver::advance_to(Ticks tick) {
    std::vector<Page> applied;
    while (!waiting_.empty() && waiting_.begin()->first <= tick) {
        applied.push_back(take_oldest());
        Page& page = applied.back();
        if (page.tick >= state_.tick) {
            apply(page);
            collect_events(page);
        }
        apply_updates(page);
    }
    return applied;
}

const Enemy* SnapshotReceiver::enemy(std::uint32_t slot) const {
    const std::size_t index = index_of_slot(state_.enemies, slot);
    return index < state_.enemies.size() ? &state_.enemies[index] : nullptr;
}

Page SnapshotReceiver::take_oldest() {
    waiting_weight_ -= weight_of(waiting_.begin()->second);
    return std::move(waiting_.extract(waiting_.begin()).mapped());
}

void SnapshotReceiver::apply(const Page& page) {
    state_.tick = page.tick;
    state_.docking = page.docking.value_or(state_.docking);
    replace(state_.enemies, Span<Enemy>{.first = page.block_count * slots_per_block, .last = max_slots});
    heard_.resize(std::size_t{page.block_count} * slots_per_block, never_heard);
    for (std::size_t next = 0; const Span<Enemy>& block : page.blocks) {
        next = kept_ == KeptEnemies::all ? replace(state_.enemies, block, next) : 0;
        if (block.first + slots_per_block <= heard_.size()) {
            std::fill_n(heard_.begin() + block.first, slots_per_block, page.tick);
        }
    }
    replace(state_.players, page.players);
    replace(state_.telegraphs, page.telegraphs);
    replace(state_.projectiles, page.projectiles);
    replace(state_.drops, page.drops);
    replace(state_.prop_hits_left, page.props);
    replace(state_.rooms, page.rooms);
}

void SnapshotReceiver::apply_updates(Page& page) {
    std::erase_if(page.updates, [&](const EnemyUpdate& update) {
        const std::uint32_t slot = update.enemy.slot;
        return slot >= heard_.size() || page.tick < heard_[slot] ||
               (page.tick == heard_[slot] && update.kind == UpdateKind::rough);
    });
    std::vector<EnemyUpdate> changes;
    for (const EnemyUpdate& update : page.updates) {
        heard_[update.enemy.slot] = page.tick;
        if (kept_ == KeptEnemies::none) {
            continue;
        }
        const std::size_t index = index_of_slot(state_.enemies, update.enemy.slot);
        const bool held = index < state_.enemies.size();
        if (held == (update.kind == UpdateKind::gone)) {
            changes.push_back(update);
        } else if (held) {
            state_.enemies[index] = update.enemy;
        }
    }
    if (!changes.empty()) {
        fill_and_empty(state_.enemies, std::move(changes));
    }
}

void SnapshotReceiver::collect_events(const Page& page) {
    const Ticks oldest = page.tick - event_memory;
    collected_.erase(collected_.begin(), collected_.lower_bound({oldest, 0}));
    for (const NumberedEvent& numbered : page.events) {
        if (numbered.tick >= oldest && collected_.emplace(numbered.tick, numbered.number).second) {
            events_.push_back(numbered.event);
        }
    }
}

} // namespace skerry::replica
