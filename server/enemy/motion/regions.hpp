#pragma once

#include "server/enemy/motion/journey.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skerry::enemy::motion {

enum class RegionId : std::int32_t { none = -1 }; // NOLINT(performance-enum-size): an open range of ids

/// The parts of a map that are cut off from each other, for bodies of one width and one way of moving.
///
/// A body that is up to n tiles wide can stand on any clear block of n by n tiles, and can go wherever such a
/// block can slide. Each row's clear blocks are kept as runs, so the storage grows with the map's detail and
/// not with its area.
class Regions {
public:
    /// How many tiles wide a gap must be for the body.
    static std::int32_t width_for(Length half_size);

    /// The block on which a body stands, by its first tile.
    static world::TileAt block_of(Vec2 at, Length half_size) {
        return world::tile_of(at - Vec2{half_size, half_size});
    }

    /// Reads the map, in time that is linear in its area.
    void label(const world::TileMap& map, std::int32_t width, world::Barriers barriers);

    /// The region of a body that fits where it stands.
    RegionId of(Vec2 at, Length half_size) const;
    /// The point of the lattice in that region that is nearest to a place.
    Vec2 nearest(RegionId region, Vec2 to) const;
    /// The place in that region from which the body is at its goal, or touches it. Absent if there is none.
    std::optional<Vec2> contact(const world::TileMap& map, RegionId region, const Journey& journey) const;
    /// Whether there is any way to the goal.
    bool connect(const world::TileMap& map, const Journey& journey) const {
        return contact(map, of(journey.from, journey.half_size), journey).has_value();
    }

    Length half_width() const { return width_ * lattice; }

    /// Calls `visit(from, to)` for each stretch of clear blocks in a row, between two columns.
    template <typename Visit>
    void for_each_run(std::int32_t y, std::int32_t from, std::int32_t to, Visit visit) const {
        const std::span<const Run> runs = row(y);
        for (auto run = std::ranges::lower_bound(runs, from, {}, &Run::last);
             run != runs.end() && run->first < to; ++run) {
            visit(std::max(run->first, from), std::min(run->last + 1, to));
        }
    }

private:
    /// Neighbouring blocks in one row, by the columns of their first tiles.
    struct Run {
        std::int32_t first = 0;
        std::int32_t last = 0;
        std::int32_t parent = 0; ///< A run of the same region. After `label`, the first of them all.
    };

    std::int32_t rows() const { return static_cast<std::int32_t>(row_starts_.size()) - 1; }
    std::span<const Run> row(std::int32_t y) const;
    std::int32_t root_of(std::int32_t run);
    void join_to_row_above(std::int32_t y);

    std::int32_t width_ = 1;
    std::vector<Run> runs_;
    std::vector<std::int32_t> row_starts_;
    std::vector<std::int32_t> clear_above_; ///< For `label`: by column, the clear tiles up to this row.
};

} // namespace skerry::enemy::motion
