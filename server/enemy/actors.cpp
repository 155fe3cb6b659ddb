#include "server/enemy/actors.hpp"

#include <algorithm>
#include <utility>

namespace skerry::enemy {

void ActorTable::add(ActorId id, Index index) {
    if (2 * ++count_ > entries_.size()) {
        const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(2 * entries_.size()));
        --shift_;
        for (const Entry& entry : old) {
            entries_[place_of(entry.id)] = entry;
        }
    }
    entries_[place_of(id)] = {id, index};
}

/// A search stops at an empty entry, so each later one that was pushed past the hole moves back into it.
void ActorTable::remove(ActorId id) {
    const std::size_t mask = entries_.size() - 1;
    std::size_t hole = place_of(id);
    SKERRY_ASSERT(entries_[hole].id != ActorId::none);
    for (std::size_t next = (hole + 1) & mask; entries_[next].id != ActorId::none; next = (next + 1) & mask) {
        if (((next - home_of(entries_[next].id)) & mask) >= ((next - hole) & mask)) {
            entries_[std::exchange(hole, next)] = entries_[next];
        }
    }
    entries_[hole] = {};
    --count_;
}

std::uint32_t SpawnLog::add(ActorId id) {
    if (runs_.empty() || runs_.back().id_of(count_) != id) {
        runs_.push_back({count_, id});
    }
    return count_++;
}

ActorId SpawnLog::id_of(std::uint32_t spawn_index) const {
    if (spawn_index >= count_) {
        return ActorId::none;
    }
    return std::prev(std::ranges::upper_bound(runs_, spawn_index, {}, &Run::first_index))->id_of(spawn_index);
}

} // namespace skerry::enemy
