#pragma once

#include "shared/core/bytes.hpp"
#include "shared/world/board.hpp"

namespace skerry::replica {

// The encoder cuts a board down to these limits, which keep each of its parts within one message.
constexpr std::size_t max_offers = 8;
constexpr std::size_t max_owned = 4096;
constexpr std::size_t max_loadout = 256;
constexpr std::size_t max_summary_rows = 96;
constexpr std::size_t max_seats_per_part = 16;
/// These two count code points.
constexpr std::size_t max_title_length = 64;
constexpr std::size_t max_sentence_length = 200;

struct SeatScore {
    Seat seat{};
    world::Score score;

    bool operator==(const SeatScore&) const = default;
};

/// Part of a change to the board. Whatever it leaves out stays as it was, so a score that changes every
/// second costs a slow link only a few bytes.
struct BoardPart {
    std::uint32_t epoch = 0;
    bool fresh = false; ///< The change starts from an empty board.
    bool more = false;  ///< The next part belongs to the same change.
    /// Everything but the epoch, the offers, the summary and the seats, which it leaves at their defaults.
    std::optional<world::Board> standing;
    std::optional<std::vector<world::Offer>> offers;
    std::optional<world::Summary> summary;
    std::vector<world::SeatEntry> seats; ///< Each replaces its seat's entry, or adds one.
    std::vector<SeatScore> scores;

    bool operator==(const BoardPart&) const = default;
};

Bytes encode(const BoardPart& part);

} // namespace skerry::replica
