#pragma once

#include "shared/world/tile_map.hpp"

#include <cstdint>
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

    /// Reads the map, in time that is linear in its area.
    void label(const world::TileMap& map, std::int32_t width, world::Barriers barriers);

    /// The region of a body that fits where it stands.
    RegionId of(Vec2 at, Length half_size) const;
    /// The point of the lattice in that region that is nearest to a place.
    Vec2 nearest(RegionId region, Vec2 to) const;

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
