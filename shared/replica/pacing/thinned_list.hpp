#pragma once

#include "shared/replica/pacing/nearest.hpp"
#include "shared/replica/snapshot_history.hpp"

#include <map>

namespace skerry::replica {

/// One client's telegraphs or projectiles. They cannot wait their turn as a far block can, so a link with
/// no room for them all is sent the nearest on every tick. What it was sent is then its baseline.
template <typename Item>
class ThinnedList {
public:
    /// `plain_bytes` is about what an item takes on a plain page.
    ThinnedList(packed::List<Item> list, std::size_t plain_bytes) : list_(list), plain_bytes_(plain_bytes) {}

    /// Begins a tick with the whole list, which is plain if there are no `baselines`.
    void begin(SnapshotHistory& history, std::optional<packed::Baselines> baselines) {
        const Ticks now = history.newest().tick;
        sent_.erase(sent_.begin(), sent_.lower_bound(now - history.length() + one_tick));
        sent_.erase(sent_.lower_bound(now), sent_.end());
        baselines_ = baselines;
        items_ = &(history.newest().*list_.whole);
        pack(history);
    }

    /// Leaves out the farthest until the rest fit.
    void fit(SnapshotHistory& history, std::size_t room, const Eye& eye) {
        const std::vector<Item>& whole = history.newest().*list_.whole;
        if (bytes() <= room) {
            return;
        }
        // However slow the link, a player is shown all that could hit them where they stand, and a few at the
        // least. Plain items are ten times the size, so they may take no more than three times their share.
        const auto threats =
            std::ranges::count_if(whole, [&](const Item& item) { return remoteness(item, eye) <= 0; });
        const std::size_t fewest_items =
            baselines_ ? std::clamp<std::size_t>(threats, 8, 64)
                       : std::max<std::size_t>(std::min<std::size_t>(threats, 3 * room / plain_bytes_), 2);
        while (bytes() > room && items_->size() > fewest_items) {
            // New items cost more than known ones, so aiming a little low spares most second tries.
            const std::size_t count = items_->size() * room / bytes() * 7 / 8;
            std::vector<Item>& nearest = sent_[history.newest().tick];
            nearest = nearest_of(std::span(whole), std::max(count, fewest_items), eye);
            items_ = &nearest;
            pack(history);
        }
    }

    const std::vector<Item>& items() const { return *items_; }
    const SnapshotHistory::Packing& packing() const { return packing_; }
    std::size_t bytes() const { return baselines_ ? packing_.bytes.size() : items_->size() * plain_bytes_; }
    bool is_thinned(const State& state) const { return items_ != &(state.*list_.whole); }

private:
    void pack(SnapshotHistory& history) {
        if (!baselines_) {
            return;
        }
        const Ticks age = baselines_->age;
        const auto own = baselines_->any() ? sent_.find(history.newest().tick - age) : sent_.end();
        if (own != sent_.end()) {
            packing_ = history.pack<Item>(*items_, *baselines_, own->second);
        } else if (is_thinned(history.newest())) {
            packing_ = history.pack<Item>(*items_, *baselines_,
                                          baselines_->any() ? history.before(age).*list_.whole
                                                            : std::span<const Item>{});
        } else {
            packing_ = history.pack(list_.part, *baselines_);
        }
    }

    packed::List<Item> list_;
    std::size_t plain_bytes_;
    std::map<Ticks, std::vector<Item>> sent_; ///< On those of the history's ticks that were thinned.
    std::optional<packed::Baselines> baselines_;
    const std::vector<Item>* items_ = nullptr;
    SnapshotHistory::Packing packing_;
};

} // namespace skerry::replica
