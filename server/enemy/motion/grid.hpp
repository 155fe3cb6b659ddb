#pragma once

#include "server/enemy/actors.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <vector>

namespace skerry::enemy::motion {

/// Finds the bodies near a place. Each is listed in the cell of its centre, and moves between cells as it
/// moves, so the answer is exact in the middle of a tick. Large bodies have a coarser layer of their own:
/// otherwise one giant would widen every search.
class Grid {
public:
    static constexpr std::uint32_t bucket_size = 8;
    /// No cell has room for more bodies than this that are clear of each other.
    static constexpr std::uint32_t most_clear = 64;

    /// The rows of both layers are numbered as one run, with those of the fine layer first.
    struct Layer {
        Length width = 0;       ///< Of a cell.
        std::int64_t scale = 0; ///< 2^32 over the width. So a cell's edges may lie up to `slack` further on.
        std::int32_t columns = 0;
        std::int32_t first_row = 0;
        std::int32_t last_row = -1;
        Length largest = 0; ///< The largest half-size in it.

        static constexpr Length slack = 2;

        std::int32_t cells_in(Length length) const {
            return static_cast<std::int32_t>(std::max(length, 0) * scale >> 32);
        }
        std::int32_t column(Length x) const { return std::min(cells_in(x), columns - 1); }
        std::int32_t row(Length y) const { return std::min(first_row + cells_in(y), last_row); }
    };

    /// Some whole rows of one layer.
    struct Stretch {
        std::int32_t first_row = 0;
        std::int32_t end_row = 0;
        std::uint32_t spare = 0; ///< The first of a list of emptied buckets.
    };

    /// The bodies of one cell. It is valid until the grid changes.
    class Cell {
    public:
        Cell(const Grid& grid, std::uint32_t number) : grid_(&grid), number_(number) {}

        std::uint32_t number() const { return number_; }
        std::uint32_t size() const { return grid_->heads_[number_].count; }
        bool overfull() const { return size() > most_clear; }
        Vec2 centre() const;
        /// Of a square about the centre that covers every body of the cell.
        Length extent() const;

        /// Stops at the first body that passes the test.
        template <typename Test>
        bool any(Test test) const {
            const Head head = grid_->heads_[number_];
            std::uint32_t used = head.used();
            for (BucketId bucket = head.bucket; bucket != no_bucket; bucket = grid_->next_[bucket]) {
                for (std::uint32_t place = 0; place < used; ++place) {
                    if (test(grid_->listed_[bucket * bucket_size + place])) {
                        return true;
                    }
                }
                used = bucket_size;
            }
            return false;
        }
        template <typename Visit>
        void for_each(Visit visit) const {
            any([&](Index i) { return visit(i), false; });
        }
        template <typename Visit>
        void for_first(std::uint32_t count, Visit visit) const {
            any([&](Index i) { return count-- == 0 || (visit(i), false); });
        }

        /// Copies whole buckets, which takes no branch for most cells. So it may overwrite up to
        /// `bucket_size` places past the end that it returns.
        Index* copy_to(Index* out) const {
            const Head head = grid_->heads_[number_];
            Index* const end = out + head.count;
            grid_->copy_bucket(head.bucket, out);
            if (head.count > bucket_size) {
                BucketId bucket = head.bucket;
                for (out += head.used(); out != end; out += bucket_size) {
                    bucket = grid_->next_[bucket];
                    grid_->copy_bucket(bucket, out);
                }
            }
            return end;
        }

    private:
        const Grid* grid_;
        std::uint32_t number_;
    };

    /// Empties it for a map of that many tiles.
    void reset(std::int32_t width, std::int32_t height);
    /// Empties it at a cost that depends on the bodies and not on the map.
    void clear();

    /// Adds the next index.
    void add(Vec2 at, Length half_size);
    void move(Index index, Vec2 to, Length half_size) {
        if (const std::uint32_t cell = cell_at(layer_for(half_size), to); cell != entries_[index].cell) {
            unlink(index, spare_);
            link(index, cell, spare_);
        }
    }
    /// The same, and several may run at once on different stretches of rows, while no cell is marked. It does
    /// nothing, and says so, if the body has left the stretch or needs a bucket that the stretch lacks.
    bool move_within(Stretch& stretch, Index index, Vec2 to);
    /// Call after those, to take back the buckets that they have emptied.
    void close(Stretch& stretch);
    /// Call when two bodies have swapped indexes.
    void exchange(Index a, Index b);
    /// The body that had the last index takes this one.
    void remove(Index index);

    /// Whether the body is listed in the cell of that place.
    bool lists(Index index, Vec2 at, const Layer& layer) const {
        return entries_[index].cell == cell_at(layer, at);
    }
    /// Whether the body's entry and its cell's list agree, as they always should.
    bool finds(Index index) const { return listed_[entries_[index].place] == index; }

    /// Bodies in this order lie near their neighbours in memory. It is below 2^18 on the largest map.
    std::uint32_t order_of(Vec2 at) const { return cell_at(layers_[0], at); }

    /// Visits every body that reaches into the square of that half-size about `at`, and some that do not.
    template <typename Visit>
    void near(Vec2 at, Length half_size, Visit visit) const {
        cells_near(at, half_size, [&](Cell cell) { cell.for_each(visit); });
    }

    /// The same, but it stops at the first body that passes the test.
    template <typename Test>
    bool any_near(Vec2 at, Length half_size, Test test) const {
        return any_cell_near(at, half_size, 0, [&](Cell cell) { return cell.any(test); });
    }

    /// Visits the cells of those bodies, and of all whose centre is within `radius`.
    template <typename Visit>
    void cells_near(Vec2 at, Length half_size, Visit visit, Length radius = 0) const {
        any_cell_near(at, half_size, radius, [&](Cell cell) { return visit(cell), false; });
    }

    /// Marks an overfull cell, and says whether it had no mark. The mark goes when it is no longer overfull.
    bool mark(Cell cell);
    void forget_marks() { marked_.clear(); }

    std::span<const Layer, 2> layers() const { return layers_; }
    const Layer& layer_for(Length half_size) const { return layers_[layer_number(half_size)]; }
    const Layer& layer_of_row(std::int32_t row) const { return layers_[row < layers_[1].first_row ? 0 : 1]; }
    /// The number of bodies in each row.
    std::span<const std::uint32_t> row_sizes() const { return row_sizes_; }
    /// Each row has a number to spare after its last cell's.
    std::uint32_t cell_number(std::int32_t row, std::int32_t column) const {
        return static_cast<std::uint32_t>((row << row_shift_) + column);
    }
    std::size_t cell_numbers() const { return heads_.size(); }

private:
    using BucketId = std::uint32_t;
    /// It is a real bucket, and always empty.
    static constexpr BucketId no_bucket = 0;
    static constexpr Length largest_small_body = 750;

    /// A cell's buckets form a list, of which only the first may be partly filled.
    struct Head {
        BucketId bucket = no_bucket;
        std::uint32_t count = 0;

        std::uint32_t used() const { return (count + bucket_size - 1) % bucket_size + 1; }
    };

    struct Entry {
        std::uint32_t cell = 0;
        std::uint32_t place = 0; ///< In `listed_`.
    };

    template <typename Test>
    bool any_cell_near(Vec2 at, Length half_size, Length radius, Test test) const {
        for (const Layer& layer : layers_) {
            if (layer.largest == 0) {
                continue;
            }
            const Length reach = std::max(half_size + layer.largest, radius);
            const std::int32_t left = layer.column(at.x - reach);
            const std::int32_t right = layer.column(at.x + reach);
            const std::int32_t bottom = layer.row(at.y + reach);
            for (std::int32_t row = layer.row(at.y - reach); row <= bottom; ++row) {
                for (std::int32_t column = left; column <= right; ++column) {
                    if (test(Cell(*this, cell_number(row, column)))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    static std::size_t layer_number(Length half_size) { return half_size <= largest_small_body ? 0 : 1; }
    std::uint32_t cell_at(const Layer& layer, Vec2 at) const {
        return cell_number(layer.row(at.y), layer.column(at.x));
    }
    std::int32_t row_of(std::uint32_t cell) const { return static_cast<std::int32_t>(cell) >> row_shift_; }
    void copy_bucket(BucketId bucket, Index* out) const {
        std::memcpy(out, &listed_[std::size_t{bucket} * bucket_size], bucket_size * sizeof(Index));
    }
    void link(Index index, std::uint32_t cell, BucketId& spare);
    void unlink(Index index, BucketId& spare);

    std::array<Layer, 2> layers_;
    std::int32_t row_shift_ = 0;
    std::vector<Head> heads_;
    std::vector<std::uint32_t> row_sizes_;
    std::vector<Index> listed_; ///< The buckets, one after another.
    std::vector<BucketId> next_;
    BucketId spare_ = no_bucket; ///< The first of a list of emptied buckets.
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> marked_; ///< In order.
};

} // namespace skerry::enemy::motion
