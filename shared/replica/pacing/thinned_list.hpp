#pragma once

#include "shared/replica/pacing/nearest.hpp"
#include "shared/replica/snapshot/history.hpp"

#include <map>

namespace skerry::replica {

/// Chooses the telegraphs, projectiles or drops that one client is sent. They cannot wait their turn as a far
/// enemy can, so a slow link gets the nearest. The list as it was sent becomes that client's baseline.
template <typename Item>
class ThinnedList {
public:
    /// `plain_bytes` is about what an item takes on a plain page.
    ThinnedList(packed::List<Item> list, std::size_t plain_bytes) : list_(list), plain_bytes_(plain_bytes) {}

    /// Begins a tick with the whole list, which is plain if there are no `baselines`. Gives about how many
    /// bytes that takes.
    std::size_t claim(const SnapshotHistory& history, std::optional<packed::Baselines> baselines,
                      std::size_t budget) {
        const Ticks now = history.newest().tick;
        sent_.erase(sent_.begin(), sent_.lower_bound(now - history.length() + one_tick));
        sent_.erase(sent_.lower_bound(now), sent_.end());
        baselines_ = baselines;
        items_ = &(history.newest().*list_.whole);
        packing_ = nullptr;
        // Packing a long list only to find that it does not fit would cost more than the rest of the tick.
        const bool was_thinned = std::exchange(thinned_, false);
        if (was_thinned ? bytes() <= budget / 4 : bytes() / 2 <= budget) {
            pack(history);
        }
        return bytes();
    }

    /// Leaves out the farthest until the rest fit. However little the room, a player is shown a few, and
    /// `most_threats` of those that could hit them.
    void fit(const SnapshotHistory& history, std::size_t room, std::size_t most_threats,
             const Viewpoint& viewer) {
        if (packing_ == nullptr && bytes() <= room) {
            pack(history);
        }
        if (bytes() <= room) {
            return;
        }
        Nearest<Item> nearest(*items_, viewer);
        // Plain items are ten times the size, so they may take no more than three times their share.
        const std::size_t fewest =
            baselines_ ? std::clamp<std::size_t>(nearest.touching(), 8, most_threats)
                       : std::max<std::size_t>(std::min(nearest.touching(), 3 * room / plain_bytes_), 2);
        while (bytes() > room && items_->size() > fewest) {
            // New items cost more than known ones, so aiming a little low spares most second tries.
            const std::size_t count = items_->size() * room / bytes() * 7 / 8;
            items_ = &(sent_[history.newest().tick] = nearest.keep(std::max(count, fewest)));
            thinned_ = true;
            pack(history);
        }
        if (packing_ == nullptr) {
            pack(history);
        }
    }

    /// These three describe the list as `fit` has left it.
    const std::vector<Item>& items() const { return *items_; }
    const SnapshotHistory::Packing& packing() const { return *packing_; }
    bool is_thinned() const { return thinned_; }

private:
    std::size_t bytes() const {
        if (!baselines_) {
            return items_->size() * plain_bytes_;
        }
        return packing_ != nullptr
                   ? packing_->bytes.size()
                   : static_cast<std::size_t>(packed_bytes_ * static_cast<double>(items_->size())) + 1;
    }

    void pack(const SnapshotHistory& history) {
        if (!baselines_) {
            return;
        }
        const Ticks age = baselines_->age;
        const auto own = baselines_->any() ? sent_.find(history.newest().tick - age) : sent_.end();
        if (own == sent_.end() && !thinned_) {
            packing_ = &history.pack(list_.part, *baselines_);
        } else {
            std::span<const Item> baseline;
            if (baselines_->any()) {
                baseline = own != sent_.end() ? own->second : history.before(age).*list_.whole;
            }
            own_packing_.reset(*baselines_);
            history.pack_list<Item>(*items_, baseline, own_packing_);
            packing_ = &own_packing_;
        }
        if (items_->size() >= 8) {
            packed_bytes_ = static_cast<double>(packing_->bytes.size()) / static_cast<double>(items_->size());
        }
    }

    packed::List<Item> list_;
    std::size_t plain_bytes_;
    double packed_bytes_ = 6;                 ///< What an item took when the list was last packed.
    std::map<Ticks, std::vector<Item>> sent_; ///< The lists sent on recent ticks that were thinned.

    // These members describe the tick being written.
    std::optional<packed::Baselines> baselines_;
    const std::vector<Item>* items_ = nullptr;
    bool thinned_ = false;
    const SnapshotHistory::Packing* packing_ = nullptr; ///< Null until the items have been packed.
    SnapshotHistory::Packing own_packing_;
};

} // namespace skerry::replica
