#pragma once

#include "server/sim/actors.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace skerry::sim::motion {

/// Finds the bodies near a place. Each is listed in the cell of its centre, and moves between lists as it
/// moves, so the answer is exact in the middle of a tick. Large bodies have a coarser layer of their own:
/// otherwise one giant would widen every search.
class Grid {
public:
    /// Empties it for a map of that many tiles.
    void reset(std::int32_t width, std::int32_t height);
    /// Empties it at a cost that depends on the bodies and not on the map.
    void clear();

    /// Adds the next index.
    void add(Vec2 at, Length half_size);
    void move(Index index, Vec2 to, Length half_size);

    /// Bodies in this order lie near their neighbours in memory.
    std::uint32_t order_of(Vec2 at) const { return layers_[0].cell_at(at); }

    /// Visits every body that reaches into the square of that half-size about `at`, and some that do not.
    template <typename Visit>
    void near(Vec2 at, Length half_size, Visit visit) const {
        for (const Layer& layer : layers_) {
            if (layer.largest == 0) {
                continue;
            }
            const Length reach = half_size + layer.largest;
            const std::int32_t left = layer.column(at.x - reach);
            const std::int32_t right = layer.column(at.x + reach);
            for (std::int32_t row = layer.row(at.y - reach); row <= layer.row(at.y + reach); ++row) {
                const std::int32_t start = layer.first_cell + row * layer.columns;
                for (std::int32_t cell = start + left; cell <= start + right; ++cell) {
                    for (Index index = heads_[cell]; index != no_index; index = next_[index]) {
                        visit(index);
                    }
                }
            }
        }
    }

private:
    struct Layer {
        std::int32_t shift = 0; ///< A cell is 2^shift wide.
        std::int32_t columns = 0;
        std::int32_t rows = 0;
        std::int32_t first_cell = 0;
        Length largest = 0; ///< The largest half-size in it.

        std::int32_t column(Length x) const { return std::clamp(x >> shift, 0, columns - 1); }
        std::int32_t row(Length y) const { return std::clamp(y >> shift, 0, rows - 1); }
        std::uint32_t cell_at(Vec2 at) const { return first_cell + row(at.y) * columns + column(at.x); }
    };

    Layer& layer_for(Length half_size);
    void link(Index index, std::uint32_t cell);

    std::array<Layer, 2> layers_;
    std::vector<Index> heads_;
    std::vector<Index> next_;
    std::vector<std::uint32_t> cells_;
};

} // namespace skerry::sim::motion
