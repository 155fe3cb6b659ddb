#pragma once

#include "server/enemy/motion/grid.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace skerry::enemy::motion {

/// A body's place in the order of the grid's cells, on this tick.
using Rank = std::uint32_t;

/// The most bodies that a vector holds.
constexpr std::uint32_t most_lanes = 16;

/// The bits of `Ranks::traits`.
namespace trait {
constexpr std::int16_t moves = 1;
constexpr std::int16_t ordinary = 2; ///< It is solid, and walks at most one stride.
constexpr std::int16_t sliding = 4;
constexpr std::int16_t blocked_on_y = 8;
} // namespace trait

struct Hand;

struct Box {
    Vec2 low;
    Vec2 high;

    Box grown(Length by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }
};

/// Some whole rows of the grid, which are one part of the crew's work. Each has cache lines to itself,
/// because the crew writes to neighbouring ones at once.
struct alignas(64) Strip {
    Grid::Stretch rows;
    Rank begin = 0;

    Rank end = 0;
    Length largest_reach = 0;
    bool has_stand_ins = false;
    std::uint32_t strays = 0;
    std::uint32_t late = 0;
    /// Where the vector code has noted who is near whom, between its two passes.
    const Hand* noted_by = nullptr;
    std::size_t notes_begin = 0;
    std::size_t notes_end = 0;
};

/// The bodies as they stood at the start of the tick, with an array of 16-bit numbers for each field. They
/// are in the order of the grid's cells, so those in any stretch of a row lie side by side. Each strip is
/// followed by `most_lanes` unused places, so that a whole vector can be read or written at any rank.
struct Ranks {
    struct Run {
        Rank begin = 0;
        Rank end = 0;
    };

    /// The cells that hold a box, up to but not including `right` and `bottom`.
    struct Window {
        Box box;
        std::int32_t left = 0;
        std::int32_t right = 0;
        std::int32_t top = 0;
        std::int32_t bottom = 0;
    };

    std::vector<Index> index;
    /// Only the low 16 bits are kept. The difference of two is exact for bodies within 32 u of each other.
    std::vector<std::int16_t> x;
    std::vector<std::int16_t> y;
    std::vector<std::int16_t> half_size; ///< It is 0 for a body that blocks nobody.
    std::vector<std::int16_t> reach;
    std::vector<std::int16_t> step_x;
    std::vector<std::int16_t> step_y;
    std::vector<std::int16_t> traits;
    std::vector<std::int16_t> unsettled;
    /// The move that each would make if all the others stood still.
    std::vector<std::int16_t> moved_x;
    std::vector<std::int16_t> moved_y;

    // Each strip has a list in each of these, from its first rank on.
    std::vector<Rank> strays; ///< Those that may have moved to another cell.
    std::vector<Index> late;  ///< Those that leap or go far, and so move in turn afterwards.

    std::vector<Run> rows;
    std::vector<Rank> starts; ///< By cell, for the rows that are not empty.
    std::vector<Strip> strips;
    std::array<Length, 2> largest_reach{}; ///< By layer.
    bool may_have_heaps = false;
    bool has_stand_ins = false;

    void make_room(std::size_t bodies, const Grid& grid);

    /// From `from` to `to`.
    Vec2 offset(Rank from, Rank to) const {
        return {static_cast<std::int16_t>(x[to] - x[from]), static_cast<std::int16_t>(y[to] - y[from])};
    }
    Vec2 moved(Rank rank) const { return {moved_x[rank], moved_y[rank]}; }

    /// The cells of one layer that hold every body whose reach comes within `own_reach` of the box, and every
    /// centre within `radius` of it.
    Window window(const Grid& grid, std::size_t layer_number, const Box& box, Length own_reach,
                  Length radius) const {
        if (largest_reach[layer_number] == 0) {
            return {};
        }
        const Grid::Layer& layer = grid.layers()[layer_number];
        const Box wider = box.grown(std::max(own_reach + largest_reach[layer_number], radius));
        return {wider, layer.column(wider.low.x), layer.column(wider.high.x) + 1, layer.row(wider.low.y),
                layer.row(wider.high.y) + 1};
    }

    Run run_in(const Grid& grid, const Window& cells, std::int32_t row) const {
        return rows[row].begin == rows[row].end ? Run{}
                                                : Run{starts[grid.cell_number(row, cells.left)],
                                                      starts[grid.cell_number(row, cells.right)]};
    }
};

/// Groups the rows into strips, and gives each its first rank.
void cut_strips(Ranks& ranks, const Grid& grid);
/// Call once every strip is lined up.
void sum_up_strips(Ranks& ranks, const Grid& grid);

} // namespace skerry::enemy::motion
