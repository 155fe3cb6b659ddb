#pragma once

#include "shared/replica/messages/messages.hpp"
#include "shared/replica/packed/parts.hpp"

namespace skerry::replica::packed {

/// Tracks which recent ticks of each part one client has acknowledged, and picks baselines from them.
class AckTracker {
public:
    /// Moves on to `tick`. Only the last `length` ticks, with that one, can be built on.
    void advance(Ticks tick, Ticks length);
    /// Notes that the part is sent on this tick. An acknowledgement counts only for parts that were sent.
    void send(Part part) { sent_[part] |= 1U; }
    /// The acknowledgement is untrusted, but a client that claims what it lacks harms only its own view.
    void add(const Acknowledgement& acknowledgement);
    /// Says whether the client holds any baseline.
    bool any() const;
    /// Picks a part's baselines and forgets all before them, as the client will.
    Baselines choose(Part part);

private:
    Ticks tick_;
    /// Bit n is set if the client holds the part as it was n ticks ago.
    std::vector<std::uint64_t> held_ = std::vector<std::uint64_t>(part_count);
    /// Bit n is set if the part was sent n ticks ago.
    std::vector<std::uint64_t> sent_ = std::vector<std::uint64_t>(part_count);
    /// The oldest baseline last chosen. An acknowledgement of an older one may still be on its way.
    std::vector<Ticks> oldest_ = std::vector<Ticks>(part_count);
};

} // namespace skerry::replica::packed
