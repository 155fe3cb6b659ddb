#include "shared/replica/pacing/block_scheduler.hpp"

#include <cmath>

namespace skerry::replica {
namespace {

/// An enemy within this distance can strike at any moment, so it is as urgent as any nearer one.
constexpr Length arms_length = 2 * one_u;
/// For urgency, a block that has never been sent has waited this long, and none has waited longer.
constexpr Ticks longest_counted_wait = packed::history_length;

struct Candidate {
    std::uint32_t index = 0;
    Length distance = 0;
    Ticks waited;
    double urgency = 0;
};

Length distance_to_nearest(std::span<const Enemy> enemies, Vec2 viewer) {
    std::int64_t least = core::squared(std::numeric_limits<std::int16_t>::max() * one_u);
    for (const Enemy& enemy : enemies) {
        const Vec2 offset = enemy.transform.position() - viewer;
        least = std::min(least, dot(offset, offset));
    }
    return static_cast<Length>(std::sqrt(static_cast<double>(least)));
}

} // namespace

void BlockScheduler::choose(std::span<Block> blocks, const SnapshotHistory& history, Vec2 viewer,
                            std::size_t room, const BytesOf& bytes_of) {
    const Ticks now = history.newest().tick;
    sent_.resize(blocks.size());
    std::vector<Candidate> candidates;
    candidates.reserve(blocks.size());
    for (std::uint32_t index = 0; index < blocks.size(); ++index) {
        const Sent& sent = sent_[index];
        const Length distance = distance_to_nearest(history.block(index), viewer);
        // An enemy that has left or died is still near on the client's screen, until it is told.
        const auto nearest = static_cast<double>(std::max(std::min(distance, sent.distance), arms_length));
        const Ticks waited = sent.tick ? now - *sent.tick : Ticks{std::numeric_limits<std::int32_t>::max()};
        // The cost is the square root of the size, which gives the lowest mean staleness for the bytes spent.
        const double cost = std::sqrt(static_cast<double>(blocks[index].likely_bytes + 1));
        candidates.push_back({index, distance, waited,
                              std::min(waited, longest_counted_wait).count / (nearest * nearest * cost)});
    }

    const auto spend = [&](std::int64_t& credit) {
        for (const Candidate& candidate : candidates) {
            if (credit > 0 && !std::exchange(blocks[candidate.index].chosen, true)) {
                credit -= static_cast<std::int64_t>(bytes_of(candidate.index));
                sent_[candidate.index] = {now, candidate.distance};
            }
        }
        credit = std::min<std::int64_t>(credit, 0);
    };
    std::ranges::sort(candidates, {},
                      [](const Candidate& one) { return std::pair(-one.urgency, one.index); });
    near_credit_ += static_cast<std::int64_t>(room - room / 3);
    spend(near_credit_);
    std::ranges::sort(candidates, {}, [](const Candidate& one) {
        return std::tuple(-one.waited.count, one.distance, one.index);
    });
    far_credit_ += static_cast<std::int64_t>(room / 3);
    spend(far_credit_);
}

void BlockScheduler::choose_all(std::span<Block> blocks, Ticks now) {
    sent_.assign(blocks.size(), {.tick = now});
    for (Block& block : blocks) {
        block.chosen = true;
    }
}

} // namespace skerry::replica
