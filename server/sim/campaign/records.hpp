#pragma once

#include "shared/world/board.hpp"

// The parts of the campaign's state that outlast a docking, and that a capture's start therefore holds.
// Purchases and lands are named by id, so a reload of the data leaves them as they are.

namespace skerry::sim::campaign {

/// A bit for each seat.
using SeatSet = std::uint64_t;

constexpr SeatSet only(Seat seat) {
    return SeatSet{1} << index_of(seat);
}

/// What the campaign knows of a seat, for as long as it has a character.
struct Member {
    Seat seat{};
    std::vector<std::string> loadout;
    std::optional<world::Score> last_score;

    // These begin afresh with each docking.
    world::Score score;
    std::string vote; ///< A land on offer, or empty.
    Ticks may_ping_at;
    Ticks may_propose_at;
};
SKERRY_FIELDS(Member, seat, loadout, last_score, score, vote, may_ping_at, may_propose_at)

struct Proposal {
    std::string purchase;
    Seat by{};
    Ticks decided_at;
    SeatSet agreed = 0;
};
SKERRY_FIELDS(Proposal, purchase, by, decided_at, agreed)

/// How a docking ended.
struct Outcome {
    std::uint32_t cycle = 0;
    std::string land_name;
    bool ended_chapter = false;
    bool ended_campaign = false;
};
SKERRY_FIELDS(Outcome, cycle, land_name, ended_chapter, ended_campaign)

} // namespace skerry::sim::campaign
