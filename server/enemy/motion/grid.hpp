#pragma once

#include "server/enemy/actors.hpp"
#include "server/enemy/motion/lanes.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace skerry::enemy::motion {

/// Up to eight bodies of one cell, in one cache line, so that a mover measures itself against all at once.
struct alignas(64) Bucket {
    /// The half-size of a lane that is empty, or whose body blocks nobody. Nothing is near enough to touch
    /// it.
    static constexpr std::int16_t absent = INT16_MIN;

    Lanes x{}; ///< The low 16 bits; see `difference`.
    Lanes y{};
    Lanes half_size = in_every_lane(absent);
    WrappingLanes index{};
};

/// Collects the bodies that a search of the grid has matched, as bits. Looping over each bucket's few matches
/// would cost a mispredicted branch for every bucket.
class Matches {
public:
    void note(const Bucket& bucket, Lanes picked) {
        const std::uint64_t bits = lane_bits(picked);
        buckets_[count_] = &bucket;
        bits_ |= bits << (lane_count * count_);
        count_ += bits != 0 ? 1 : 0;
    }
    bool full() const { return count_ == buckets_.size(); }

    /// Visits the index of each match, in the order in which they were found, and then forgets them.
    template <typename Visit>
    void take(Visit visit) {
        for (count_ = 0; bits_ != 0; bits_ &= bits_ - 1) {
            const auto bit = static_cast<std::size_t>(std::countr_zero(bits_));
            visit(Index{buckets_[bit / lane_count]->index[bit % lane_count]});
        }
    }

private:
    std::array<const Bucket*, 64 / lane_count> buckets_;
    std::size_t count_ = 0;
    std::uint64_t bits_ = 0;
};

/// Finds the bodies near a place. Each is listed in the cell of its centre, and moves between cells as it
/// moves, so the answer is exact in the middle of a tick. Large bodies have a coarser layer of their own:
/// otherwise one giant would widen every search.
class Grid {
public:
    /// Empties it for a map of that many tiles.
    void reset(std::int32_t width, std::int32_t height);
    /// Empties it at a cost that depends on the bodies and not on the map.
    void clear();

    /// Adds the next index.
    void add(Vec2 at, Length half_size, bool blocks);
    void set_blocks(Index index, Length half_size, bool blocks);
    void move(Index index, Vec2 to, Length half_size) {
        if (const std::uint32_t cell = layer_for(half_size).cell_at(to); cell != entries_[index].cell) {
            change_cell(index, cell);
        }
        const Entry entry = entries_[index];
        buckets_[entry.bucket].x[entry.lane] = static_cast<std::int16_t>(to.x);
        buckets_[entry.bucket].y[entry.lane] = static_cast<std::int16_t>(to.y);
    }

    /// Bodies in this order lie near their neighbours in memory. It is below 2^18 on the largest map.
    std::uint32_t order_of(Vec2 at) const { return layers_[0].cell_at(at); }

    /// Visits every body that reaches into the square of that half-size about `at`, and some that do not.
    template <typename Visit>
    void near(Vec2 at, Length half_size, Visit visit) const {
        for_each_cell(at, half_size, 0, [&](BucketId bucket) {
            for (; bucket != no_bucket; bucket = links_[bucket].next) {
                for (std::size_t lane = 0; lane < links_[bucket].used; ++lane) {
                    visit(Index{buckets_[bucket].index[lane]});
                }
            }
        });
    }

    /// Visits the buckets of those bodies, and of all whose centre is within `radius`. An empty cell gives an
    /// empty bucket, which costs less to work through than a branch that cannot be predicted.
    template <typename Visit>
    void buckets_near(Vec2 at, Length half_size, Length radius, Visit visit) const {
        for_each_cell(at, half_size, radius, [&](BucketId bucket) {
            do {
                visit(buckets_[bucket]);
                bucket = links_[bucket].next;
            } while (bucket != no_bucket);
        });
    }

private:
    using BucketId = std::uint16_t;
    /// It is a real bucket, and always empty.
    static constexpr BucketId no_bucket = 0;
    static constexpr Length largest_small_body = 750;

    struct Layer {
        std::int64_t scale = 0; ///< 2^32 over the width of a cell.
        std::int32_t columns = 0;
        std::int32_t rows = 0;
        std::int32_t first_cell = 0;
        Length largest = 0; ///< The largest half-size in it.

        std::int32_t cells_in(Length length) const {
            return static_cast<std::int32_t>(std::max(length, 0) * scale >> 32);
        }
        std::int32_t column(Length x) const { return std::min(cells_in(x), columns - 1); }
        std::int32_t row(Length y) const { return std::min(cells_in(y), rows - 1); }
        std::uint32_t cell_at(Vec2 at) const { return first_cell + row(at.y) * columns + column(at.x); }
    };

    /// A cell's buckets form a list, of which only the first may be partly filled.
    struct Link {
        BucketId next = no_bucket;
        std::uint16_t used = 0;
    };

    struct Entry {
        std::uint32_t cell = 0;
        BucketId bucket = no_bucket;
        std::uint16_t lane = 0;
    };

    template <typename Visit>
    void for_each_cell(Vec2 at, Length half_size, Length radius, Visit visit) const {
        for (const Layer& layer : layers_) {
            if (layer.largest == 0) {
                continue;
            }
            const Length reach = std::max(half_size + layer.largest, radius);
            const std::int32_t left = layer.column(at.x - reach);
            const std::int32_t right = layer.column(at.x + reach);
            const std::int32_t bottom = layer.row(at.y + reach);
            for (std::int32_t row = layer.row(at.y - reach); row <= bottom; ++row) {
                const std::int32_t start = layer.first_cell + row * layer.columns;
                for (std::int32_t cell = start + left; cell <= start + right; ++cell) {
                    visit(heads_[cell]);
                }
            }
        }
    }

    Layer& layer_for(Length half_size) { return layers_[half_size <= largest_small_body ? 0 : 1]; }
    void link(Index index, std::uint32_t cell, std::int16_t half_size);
    void unlink(Index index);
    void change_cell(Index index, std::uint32_t cell);

    std::array<Layer, 2> layers_;
    std::vector<BucketId> heads_;
    std::vector<Bucket> buckets_;
    std::vector<Link> links_;
    BucketId spare_ = no_bucket; ///< The first of a list of emptied buckets.
    std::vector<Entry> entries_;
};

} // namespace skerry::enemy::motion
