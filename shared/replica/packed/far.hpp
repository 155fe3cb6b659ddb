#pragma once

#include "shared/replica/packed/parts.hpp"

// A far parcel says roughly what is in some blocks, in about three bytes for each enemy. It builds on no
// earlier tick, except that it leaves out who an enemy is once the client has acknowledged that.

namespace skerry::replica::packed {

/// Says how rough a far parcel is. With a grain of g, places are in units of 2^g quarters of a u, and there
/// are 16 >> g facings.
using Grain = std::uint32_t;
constexpr Grain coarsest_grain = 2;

/// The more there is to send, the coarser the server makes it.
constexpr Grain grain_for(std::uint32_t block_count) {
    return std::min<Grain>(block_count / 640, coarsest_grain);
}

/// Gives what a client makes of an enemy in a far parcel.
Enemy rough(const Enemy& enemy, Grain grain);

/// Holds what stays the same about an enemy for long, and would be dear to repeat.
struct Identity {
    ActorId actor_id{};
    world::Archetype archetype{};
    bool elite = false;

    static Identity of(const EnemyNet& net) { return {net.actor_id, net.archetype, net.elite}; }
    bool operator==(const Identity&) const = default;
};

/// Holds who was in a block's slots, as a client last heard it in a far parcel.
struct Occupants {
    Ticks tick = never_heard;
    std::uint32_t live = 0; ///< Bit n stands for the block's nth slot, here and below.
    std::array<Identity, slots_per_block> identities;
};

/// Holds what a writer is to say of one block.
struct FarNews {
    std::uint32_t index = 0;
    std::span<const Enemy> enemies;
    std::uint32_t introduced = 0; ///< The live slots whose identity the client may lack.
    std::uint32_t skipped = 0;    ///< The live slots that near parcels keep the client better informed of.
};

struct FarScale {
    Grain grain = 0;
    std::uint32_t width = 0; ///< Every x and y has at most this many bits.
};

/// Takes blocks for as long as the parcel stays within `most_bytes`, and gives how many.
std::size_t write_far(BitWriter& bits, FarScale scale, std::span<const FarNews> news, std::size_t most_bytes);
/// Appends to the page's updates, and brings `occupants` up to date. Gives false if it stopped at a block
/// whose occupants it does not know, or of which it has already heard something newer.
bool read_far(BitReader& bits, std::vector<Occupants>& occupants, Page& page);

} // namespace skerry::replica::packed
