#pragma once

#include "shared/replica/packed/clip_lengths.hpp"
#include "shared/replica/packed/parts.hpp"

namespace skerry::replica::packed {

/// What one block is coded against. Enemies are by slot.
struct BlockContext {
    std::uint32_t index = 0;
    Baselines baselines;
    std::span<const Enemy> newer;
    std::span<const Enemy> older; ///< Empty if there is no such baseline.
    const ClipLengths* clips = nullptr;
};

void write_block(BitWriter& bits, const BlockContext& context, std::span<const Enemy> enemies);
Span<Enemy> read_block(BitReader& bits, const BlockContext& context);

} // namespace skerry::replica::packed
