#pragma once

#include "server/sim/simulation.hpp"

#include <optional>

namespace skerry::record {

/// The parts of the board that players must see at once, and that can change with no command and no banking.
/// It is cheap enough to compare on every tick, which a whole board is not.
struct BoardStamp {
    std::uint32_t epoch = 0;
    std::int32_t chapter = 0;
    bool set_out = false;
    bool has_proposal = false;
    std::optional<Ticks> leaves_at;

    bool operator==(const BoardStamp&) const = default;
};

BoardStamp board_stamp_of(const sim::World& world);

} // namespace skerry::record
