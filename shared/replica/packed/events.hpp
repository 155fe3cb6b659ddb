#pragma once

#include "shared/replica/packed/bits.hpp"
#include "shared/replica/page.hpp"

namespace skerry::replica::packed {

/// The most that one event adds to a parcel.
constexpr std::size_t event_bytes = 48;

/// What the events of a page are coded against.
struct EventContext {
    Ticks tick;                            ///< The page's.
    std::span<const Telegraph> telegraphs; ///< Those on the page.
};

/// Takes events until the parcel has `enough_bytes`, and gives how many.
std::size_t write_events(BitWriter& bits, const EventContext& context, std::span<const NumberedEvent> events,
                         std::size_t enough_bytes);
/// Adds to `events`.
void read_events(BitReader& bits, const EventContext& context, std::vector<NumberedEvent>& events);

} // namespace skerry::replica::packed
