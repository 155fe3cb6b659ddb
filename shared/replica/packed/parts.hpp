#pragma once

#include "shared/replica/packed/bits.hpp"
#include "shared/replica/snapshot/page.hpp"

// A tick's state is acknowledged, and built on, in numbered parts:
//
//   0 players | 1 telegraphs | 2 projectiles | 3 drops | 4 + n: block n of the enemies
//
// A page's `packed` bytes are bundles, one after another. A bundle is a header and then its parcels, each of
// which is padded to a whole byte.
//
//   header    part    bits(11)   2043 and up are not parts: see below
//             age     bits(6)    the newer baseline is this many ticks before the page's; 0 for none
//             gap     bits(6)    the older baseline is this many before the newer; 0 for none
//             count   bits(9)    of parcels
//             part    bits(16)   only if the first field is 2046, which says that the part did not fit there
//
// For enemies, each parcel is the next block (block.cpp). For a list it is the next span of keys (list.hpp).
// For 2047 see events.cpp, for 2045 near.hpp, and for 2044 far.hpp. Only primers have 2043.

namespace skerry::replica::packed {

using Part = std::uint32_t;

constexpr Part first_block_part = 4;
constexpr Part part_count = first_block_part + max_blocks;

/// These stand for the bundles that are of no part. A header has only their lowest 11 bits.
constexpr Part not_a_part = 1U << 16U;
constexpr Part remembered_part = not_a_part + 2043;
constexpr Part far_part = not_a_part + 2044;
constexpr Part near_part = not_a_part + 2045;
constexpr Part events_part = not_a_part + 2047;

/// A tick's near parcels, and its far parcels, are numbered from 0, and acknowledged as parts from these on.
constexpr Part first_near_parcel = 16384;
constexpr Part first_far_parcel = 32768;
static_assert(part_count <= first_near_parcel);

/// These limits bound what a reader has to hold.
constexpr std::size_t most_parcels_in_tick = 1024;
constexpr std::size_t most_updates_in_parcel = 2048;
constexpr std::size_t most_near_updates_in_tick = 8192;

/// Ties one of the state's lists to its part number and to its span on a page.
template <typename Item>
struct List {
    Part part;
    std::vector<Item> State::* whole;
    std::optional<Span<Item>> Page::* span;
};
constexpr List<Player> players{0, &State::players, &Page::players};
constexpr List<Telegraph> telegraphs{1, &State::telegraphs, &Page::telegraphs};
constexpr List<Projectile> projectiles{2, &State::projectiles, &Page::projectiles};
constexpr List<Drop> drops{3, &State::drops, &Page::drops};

template <typename Visit>
void for_each_list(Visit visit) {
    visit(players);
    visit(telegraphs);
    visit(projectiles);
    visit(drops);
}

/// No baseline is this old. It allows for a round trip of nearly two seconds.
constexpr Ticks history_length{64};

/// Names the acknowledged ticks that a part is packed against.
struct Baselines {
    Ticks age; ///< From the newer to the page's tick; 0 if there is none.
    Ticks gap; ///< From the older to the newer; 0 if there is none. Only enemies use it.

    bool any() const { return age != Ticks{}; }
    bool operator==(const Baselines&) const = default;
};

struct BundleHeader {
    static constexpr std::size_t bytes = 4; ///< Unless it is long.
    static constexpr std::size_t long_bytes = 6;
    static constexpr std::uint32_t max_count = 511;

    Part part = 0;
    Baselines baselines;
    std::uint32_t count = 0;

    /// Gives the part that the bundle's nth parcel belongs to.
    Part part_of(std::uint32_t n) const {
        return part < first_block_part || part >= not_a_part ? part : part + n;
    }
    bool is_long() const { return part >= remembered_part - not_a_part && part < not_a_part; }
};

template <typename Bits>
BundleHeader code_header(Bits& bits, const BundleHeader& header) {
    const auto code_ticks = [&](Ticks ticks) {
        return Ticks{static_cast<std::int32_t>(bits.bits(ticks.count, 6))};
    };
    constexpr Part long_header = 2046;
    BundleHeader coded{bits.bits(header.is_long() ? long_header : header.part % not_a_part, 11),
                       {code_ticks(header.baselines.age), code_ticks(header.baselines.gap)},
                       bits.bits(header.count, 9)};
    if (coded.is_long()) {
        coded.part = coded.part == long_header ? bits.bits(header.part, 16) : coded.part + not_a_part;
    }
    return coded;
}

/// One event adds at most this many bytes to a parcel.
constexpr std::size_t event_bytes = 48;

/// Holds what the events of a page are coded against.
struct EventContext {
    Ticks tick;                            ///< The page's.
    std::span<const Telegraph> telegraphs; ///< Those on the page.
};

/// Takes events until the parcel has `enough_bytes`, and gives how many.
std::size_t write_events(BitWriter& bits, const EventContext& context, std::span<const NumberedEvent> events,
                         std::size_t enough_bytes);
/// Appends the events of one parcel to `events`.
void read_events(BitReader& bits, const EventContext& context, std::vector<NumberedEvent>& events);

} // namespace skerry::replica::packed
