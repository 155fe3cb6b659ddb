#pragma once

#include "shared/replica/messages.hpp"
#include "shared/replica/packed/parts.hpp"

namespace skerry::replica::packed {

/// Which of the latest ticks one client holds of each part.
class Acknowledged {
public:
    /// Moves on to `tick`. Only the last `length` ticks, with that one, can be built on.
    void advance(Ticks tick, Ticks length);
    /// The part is being sent on this tick. Only then can an acknowledgement of this tick speak of it.
    void send(Part part) { sent_[part] |= 1U; }
    /// It may be anything: a client that claims what it lacks only blinds itself.
    void add(const Acknowledgement& acknowledgement);
    /// Whether there is anything to build on.
    bool any() const;
    /// Picks a part's baselines and forgets all before them, as the client will.
    Baselines choose(Part part);

private:
    Ticks tick_;
    /// Bit n is set if the client holds the part as it was n ticks ago.
    std::vector<std::uint64_t> held_ = std::vector<std::uint64_t>(part_count);
    /// Likewise, if it was sent.
    std::vector<std::uint64_t> sent_ = std::vector<std::uint64_t>(part_count);
    /// The oldest baseline last chosen. An acknowledgement of an older one may still be on its way.
    std::vector<Ticks> oldest_ = std::vector<Ticks>(part_count);
};

} // namespace skerry::replica::packed
