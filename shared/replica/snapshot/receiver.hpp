#pragma once

#include "shared/core/errors.hpp"
#include "shared/replica/snapshot/page.hpp"

#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

namespace skerry::replica {

/// A caller that keeps a table of enemies of its own, from the applied pages, need not pay for the state's.
enum class KeptEnemies : std::uint8_t { all, none };

/// Rebuilds one epoch's state from whatever pages arrive. Pages wait in tick order until they are asked for,
/// and nothing is applied over something newer, so a removed item cannot come back however the network
/// reorders them.
class SnapshotReceiver {
public:
    explicit SnapshotReceiver(std::shared_ptr<const world::Catalogue> catalogue,
                              KeptEnemies kept = KeptEnemies::all);

    /// Gives whether the page was kept. A page of another epoch is dropped. Of one that is older than the
    /// state only the updates are kept, since the server will not soon repeat them. It is an error for a page
    /// to name something that the catalogue lacks.
    Result<bool> receive(Page page);
    /// Applies the waiting pages up to and including that tick, and gives them with only those of their
    /// updates that took effect.
    std::vector<Page> advance_to(Ticks tick);
    /// Gives the events of the pages applied since the last call, without repeats.
    std::vector<world::Event> take_events() { return std::exchange(events_, {}); }

    const std::shared_ptr<const world::Catalogue>& catalogue() const { return catalogue_; }
    /// Each part of the state is as the newest page that covered it left it. The tick is the newest page's.
    const State& state() const { return state_; }
    const std::multimap<Ticks, Page>& waiting() const { return waiting_; }
    /// Gives null if the slot is empty.
    const Enemy* enemy(std::uint32_t slot) const;
    /// Gives the tick of the newest block or update that has spoken of the slot, or `never_heard`.
    Ticks heard(std::uint32_t slot) const { return slot < heard_.size() ? heard_[slot] : never_heard; }

private:
    Page take_oldest();
    void apply(const Page& page);
    void apply_updates(Page& page);
    void collect_events(const Page& page);

    std::shared_ptr<const world::Catalogue> catalogue_;
    KeptEnemies kept_;
    State state_;
    std::vector<Ticks> heard_; ///< For each slot below the newest page's `block_count`.
    std::multimap<Ticks, Page> waiting_;
    std::size_t waiting_weight_ = 0;
    std::set<std::pair<Ticks, std::uint16_t>> collected_;
    std::vector<world::Event> events_;
};

} // namespace skerry::replica
