#pragma once

#include "shared/replica/snapshot/history.hpp"

#include <map>

namespace skerry::replica {

/// Says where a client's character is. The defaults are used until the client has a character.
struct Viewpoint {
    ActorId actor{};
    Vec2 at;
};

/// The lower an item's remoteness, the more it matters to the player when a list has no room for everything.
inline Length remoteness(const Telegraph& telegraph, const Viewpoint& viewer) {
    const Length gap = length(telegraph.shape.origin - viewer.at) - bounding_radius(telegraph.shape);
    return telegraph.target == viewer.actor ? std::min(gap, 0) : gap;
}

inline Length remoteness(const Projectile& projectile, const Viewpoint& viewer) {
    return length(projectile.at - viewer.at);
}

/// The player's own events come first, along with those about the party or the land.
inline Length remoteness(const NumberedEvent& numbered, const Viewpoint& viewer) {
    const world::Event& event = numbered.event;
    const bool own =
        viewer.actor != ActorId::none && (event.source == viewer.actor || event.target == viewer.actor);
    return own || event.type >= world::EventType::downed ? -1 : length(event.at - viewer.at);
}

/// Gives the `count` least remote items, in their original order.
template <typename Item>
std::vector<Item> nearest_of(std::span<const Item> items, std::size_t count, const Viewpoint& viewer) {
    std::vector<std::pair<Length, std::size_t>> ranks;
    ranks.reserve(items.size());
    for (const Item& item : items) {
        ranks.emplace_back(remoteness(item, viewer), ranks.size());
    }
    std::ranges::sort(ranks);
    ranks.resize(std::min(count, ranks.size()));
    std::ranges::sort(ranks, {}, [](const auto& rank) { return rank.second; });
    std::vector<Item> nearest;
    nearest.reserve(ranks.size());
    for (const auto& [distance, index] : ranks) {
        nearest.push_back(items[index]);
    }
    return nearest;
}

/// Chooses the telegraphs or projectiles that one client is sent. They cannot wait their turn as a far block
/// can, so a slow link gets the nearest on every tick. The list as it was sent becomes that client's
/// baseline.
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
    void fit(SnapshotHistory& history, std::size_t room, const Viewpoint& viewer) {
        const std::vector<Item>& whole = history.newest().*list_.whole;
        if (bytes() <= room) {
            return;
        }
        // However slow the link, a player is shown all that could hit them where they stand, and a few at the
        // least. Plain items are ten times the size, so they may take no more than three times their share.
        const auto threats =
            std::ranges::count_if(whole, [&](const Item& item) { return remoteness(item, viewer) <= 0; });
        const std::size_t fewest_items =
            baselines_ ? std::clamp<std::size_t>(threats, 8, 64)
                       : std::max<std::size_t>(std::min<std::size_t>(threats, 3 * room / plain_bytes_), 2);
        while (bytes() > room && items_->size() > fewest_items) {
            // New items cost more than known ones, so aiming a little low spares most second tries.
            const std::size_t count = items_->size() * room / bytes() * 7 / 8;
            std::vector<Item>& nearest = sent_[history.newest().tick];
            nearest = nearest_of(std::span(whole), std::max(count, fewest_items), viewer);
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
        if (own == sent_.end() && !is_thinned(history.newest())) {
            packing_ = history.pack(list_.part, *baselines_);
            return;
        }
        std::span<const Item> baseline;
        if (baselines_->any()) {
            baseline = own != sent_.end() ? own->second : history.before(age).*list_.whole;
        }
        packing_ = {.baselines = *baselines_};
        history.pack_list<Item>(*items_, baseline, packing_);
    }

    packed::List<Item> list_;
    std::size_t plain_bytes_;
    std::map<Ticks, std::vector<Item>> sent_; ///< The lists sent on recent ticks that were thinned.
    std::optional<packed::Baselines> baselines_;
    const std::vector<Item>* items_ = nullptr;
    SnapshotHistory::Packing packing_;
};

} // namespace skerry::replica
