#pragma once

#include "shared/replica/messages/messages.hpp"
#include "shared/replica/packed/parts.hpp"

namespace skerry::replica::packed {

/// Tracks which recent ticks of each part one client has acknowledged, and picks baselines from them.
class AckTracker {
public:
    /// Moves on to `tick`. Only the last `length` ticks, with that one, can be built on, and for a block only
    /// the last `block_length`.
    void advance(Ticks tick, Ticks length, Ticks block_length);
    /// Notes that the part is sent on this tick. An acknowledgement counts only for parts that were sent.
    void send(Part part);
    /// The acknowledgement is untrusted, but a client that claims what it lacks harms only its own view.
    void add(const Acknowledgement& acknowledgement);
    /// Says whether the client holds any baseline.
    bool any() const;
    /// Picks a part's baselines and forgets all before them, as the client will.
    Baselines choose(Part part);

private:
    struct Record {
        std::uint64_t held = 0; ///< Bit n is set if the client holds the part as it was n ticks ago.
        std::uint64_t sent = 0; ///< Bit n is set if the part was sent n ticks ago.
        Ticks oldest; ///< The oldest baseline last chosen. An acknowledgement of an older one may be on its
                      ///< way.
    };

    Ticks tick_;
    std::vector<Record> records_; ///< By part, up to the last that has lately been sent.
};

} // namespace skerry::replica::packed
