#pragma once

#include "shared/core/crew.hpp"
#include "shared/replica/snapshot/page.hpp"

#include <array>
#include <cstring>
#include <span>

namespace skerry::replica {

/// A cell is a square of 4 u, so that a byte spans the largest map.
constexpr int cell_bits = 8;
constexpr std::uint8_t no_cell = 255;
constexpr std::uint8_t cell_of(std::uint16_t steps) {
    return static_cast<std::uint8_t>(std::min(steps >> cell_bits, no_cell - 1));
}

/// Holds the cell of the enemy in each of a block's slots, or `no_cell`.
struct BlockCells {
    using Axis = std::array<std::uint8_t, slots_per_block>;
    static constexpr Axis nowhere = [] {
        Axis axis;
        axis.fill(no_cell);
        return axis;
    }();

    Axis x = nowhere;
    Axis y = nowhere;
};

/// A rectangle of cells round a player.
class CellBox {
public:
    /// Holds all that the widest zoom shows, which is 25 u by 14 u each way, and `margin` cells more.
    explicit CellBox(const EnemyTransform& middle, int margin = 0)
        : x_(about(cell_of(middle.x), 7 + margin)), y_(about(cell_of(middle.y), 4 + margin)) {}

    bool holds(std::uint8_t x, std::uint8_t y) const { return (x_.holds(x) & y_.holds(y)) != 0; }

    /// Gives a bit for each slot that is in the box. The loop is one that compilers vectorise, so a whole
    /// horde is searched in less time than a grid of it would take to build.
    std::uint32_t slots_in(const BlockCells& cells) const {
        BlockCells::Axis flags;
        for (std::size_t i = 0; i < flags.size(); ++i) {
            flags[i] = x_.holds(cells.x[i]) & y_.holds(cells.y[i]);
        }
        std::uint32_t slots = 0;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < flags.size(); i += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, &flags[i], sizeof eight);
            // The product gathers the lowest bit of each byte in the highest byte.
            slots |= static_cast<std::uint32_t>(eight * 0x0102'0408'1020'4080 >> 56U) << i;
        }
        return slots;
    }

private:
    struct Extent {
        std::uint8_t first = 0;
        std::uint8_t more = 0;

        std::uint8_t holds(std::uint8_t cell) const {
            return static_cast<std::uint8_t>(cell - first) <= more ? 1 : 0;
        }
    };
    static Extent about(int middle, int reach) {
        const int first = std::max(middle - reach, 0);
        return {static_cast<std::uint8_t>(first),
                static_cast<std::uint8_t>(std::min(middle + reach, no_cell - 1) - first)};
    }

    Extent x_;
    Extent y_;
};

/// Says how much a slot differs from the tick before.
enum class Change : std::uint8_t {
    none,
    moved,
    altered, ///< It has filled or emptied, or its enemy differs in more than place, facing and frame.
};

/// Holds what every client's sender needs to know of each slot on the newest tick, worked out once for all.
class SlotTable {
public:
    struct Place {
        std::uint16_t x = 0;
        std::uint16_t y = 0;
        Change change{};
    };
    static constexpr std::uint32_t empty = ~std::uint32_t{0};

    /// `before` are the enemies of the last call.
    void update(const State& state, std::span<const Enemy> before, const core::Crew& crew);

    std::uint32_t block_count() const { return static_cast<std::uint32_t>(cells_.size()); }
    const BlockCells& cells(std::uint32_t block) const { return cells_[block]; }
    const Place& place(std::uint32_t slot) const { return places_[slot]; }
    /// Gives the index of the slot's enemy in the state, or `empty`.
    std::uint32_t index(std::uint32_t slot) const { return indexes_[slot]; }
    /// Gives the tick since which the slot's enemy has had its present id and archetype.
    Ticks occupied_since(std::uint32_t slot) const { return since_[slot]; }

    /// Gives how many bits the greatest x or y has.
    std::uint32_t place_width() const { return place_width_; }
    /// Estimates what all the blocks take for a client that has fresh baselines, without packing them.
    std::size_t settled_bytes() const { return settled_bytes_; }

private:
    struct Totals {
        std::uint32_t places = 0; ///< Every x and y, joined by "or".
        std::size_t bits = 0;
    };

    Totals update_blocks(const State& state, std::span<const Enemy> before, std::size_t first,
                         std::size_t end);

    std::vector<BlockCells> cells_;
    std::vector<Place> places_;
    std::vector<std::uint32_t> indexes_;
    std::vector<Ticks> since_;
    std::vector<Totals> totals_; ///< Of each run of blocks.
    std::uint32_t place_width_ = 0;
    std::size_t settled_bytes_ = 0;
};

} // namespace skerry::replica
