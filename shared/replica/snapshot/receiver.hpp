#pragma once

#include "shared/core/errors.hpp"
#include "shared/replica/snapshot/page.hpp"

#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

namespace skerry::replica {

/// Rebuilds one epoch's state from whatever pages arrive. Pages wait in tick order until they are asked for,
/// and none is applied after a newer one, so a removed item cannot come back however the network reorders
/// them.
class SnapshotReceiver {
public:
    explicit SnapshotReceiver(std::shared_ptr<const world::Catalogue> catalogue);

    /// Gives whether the page was kept. A page of another epoch, or older than the state, is dropped. It is
    /// an error for a page to name something that the catalogue lacks.
    Result<bool> receive(Page page);
    /// Applies the waiting pages up to and including that tick, and gives them.
    std::vector<Page> advance_to(Ticks tick);
    /// Gives the events of the pages applied since the last call, without repeats.
    std::vector<world::Event> take_events() { return std::exchange(events_, {}); }

    const std::shared_ptr<const world::Catalogue>& catalogue() const { return catalogue_; }
    /// Each part of the state is as the newest page that covered it left it. The tick is the newest page's.
    const State& state() const { return state_; }
    const std::multimap<Ticks, Page>& waiting() const { return waiting_; }

private:
    Page take_oldest();
    void apply(const Page& page);
    void collect_events(const Page& page);

    std::shared_ptr<const world::Catalogue> catalogue_;
    State state_;
    std::multimap<Ticks, Page> waiting_;
    std::size_t waiting_weight_ = 0;
    std::set<std::pair<Ticks, std::uint16_t>> collected_;
    std::vector<world::Event> events_;
};

} // namespace skerry::replica
