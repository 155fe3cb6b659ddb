#include "server/enemy/motion/together.hpp"

// A body in an overlap may move only away from all that it overlaps, so only the outermost of a heap can move
// at all. Each quarter of a heaped cell is taken as one pile. Its outermost movers, one on each side, keep
// their ranks. The rest are buried: they stay put, and two still squares stand in for them. One square is at
// the least coordinates of the buried and one at the greatest, and each is wide enough to cover them all. So
// whatever keeps clear of both, or moves away from both, does the same for every buried body, and a cell
// has a bounded number of ranks however many bodies it holds.

namespace skerry::enemy::motion {
namespace {

constexpr std::size_t sides = escape_ways.size();
constexpr std::size_t stand_ins_for_a_pile = 2;

class Pile {
public:
    /// Call for every member, before `bury`.
    void add(Index i, Vec2 at, bool moves) {
        ++size_;
        last_ = i;
        for (std::size_t side = 0; moves && side < sides; ++side) {
            if (const std::int64_t out = dot(at, escape_ways[side]); out > furthest_[side]) {
                furthest_[side] = out;
                outermost_[side] = i;
            }
        }
    }

    bool buries(Index i) const {
        return size_ > sides + stand_ins_for_a_pile && i != outermost_[0] && i != outermost_[1] &&
               i != outermost_[2] && i != outermost_[3];
    }

    void bury(Bodies& bodies, Index i) {
        const Vec2 at = bodies.at[i];
        box_ = {{std::min(box_.low.x, at.x), std::min(box_.low.y, at.y)},
                {std::max(box_.high.x, at.x), std::max(box_.high.y, at.y)}};
        largest_ = std::max(largest_, bodies.half_size[i]);
        // The AI takes one that is stopped by an enemy to be waiting its turn, and not to be stuck.
        if (Outcome& outcome = bodies.outcome[i]; outcome.wanted != Vec2{}) {
            outcome.first_body = outcome.first_enemy = bodies.id[buried_ != no_index ? buried_ : last_];
        }
        buried_ = i;
    }

    /// Gives the rank after theirs.
    Rank add_stand_ins(const Job& job, Rank rank) const {
        if (buried_ == no_index) {
            return rank;
        }
        for (const Vec2 corner : {box_.low, box_.high}) {
            job.hand.stand_ins.push_back({rank, corner, largest_ + larger_part(box_.high - box_.low)});
            job.ranks.index[rank++] = buried_;
        }
        return rank;
    }

private:
    std::size_t size_ = 0;
    Index last_ = no_index;
    std::array<Index, sides> outermost_{no_index, no_index, no_index, no_index};
    std::array<std::int64_t, sides> furthest_{INT64_MIN, INT64_MIN, INT64_MIN, INT64_MIN};
    Index buried_ = no_index; ///< The latest.
    Box box_{{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    Length largest_ = 0;
};

} // namespace

Rank thin_heap(const Job& job, Grid::Cell cell, const Grid::Layer& layer, Rank begin, Rank end) {
    Bodies& bodies = job.tick.bodies;
    const auto overlapped = [&](Index i) {
        return bodies.unsettled[i] == most_unsettled && bodies.blocks_enemies(i);
    };
    const Vec2 centre = cell.centre();
    std::array<Pile, 4> piles;
    const auto pile_of = [&](Index i) -> Pile& {
        return piles[(bodies.at[i].x < centre.x ? 0 : 1) + (bodies.at[i].y < centre.y ? 0 : 2)];
    };

    const std::span members = std::span(job.ranks.index).subspan(begin, end - begin);
    std::int64_t area = 0;
    Length largest = 0;
    for (const Index i : members) {
        if (overlapped(i)) {
            area += core::squared(2 * bodies.half_size[i]);
            largest = std::max(largest, bodies.half_size[i]);
            pile_of(i).add(i, bodies.at[i], job.tick.intents[i].drive != Drive::pinned);
        }
    }
    // Bodies that could all have room in the cell are left to find it.
    if (area <= core::squared(layer.width + 2 * largest)) {
        return end;
    }

    Rank rank = begin;
    for (const Index i : members) {
        if (Pile& pile = pile_of(i); overlapped(i) && pile.buries(i)) {
            pile.bury(bodies, i);
        } else {
            job.ranks.index[rank++] = i;
        }
    }
    for (const Pile& pile : piles) {
        rank = pile.add_stand_ins(job, rank);
    }
    return rank;
}

} // namespace skerry::enemy::motion
