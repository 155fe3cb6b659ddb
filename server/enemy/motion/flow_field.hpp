#pragma once

#include "server/enemy/motion/journey.hpp"
#include "server/enemy/motion/regions.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace skerry::enemy::motion {

/// How many steps each place is from one origin, for bodies of one width and one way of moving. A place is a
/// block as `Regions` has them, and a step goes one tile along an axis. The count spreads from the origin in
/// waves, and may stop after any wave and go on later: whatever it has reached is already right.
class FlowField {
public:
    /// With this radius it spreads as far as there is ground.
    static constexpr std::int32_t boundless = 2 * world::max_map_size;

    /// The most bytes that a field of that radius needs on that map, apart from its waves.
    static std::int32_t size_for(const world::TileMap& map, std::int32_t radius);

    /// Begins afresh, from a place where the body fits. It will spread for `radius` steps.
    void start(const world::TileMap& map, const Regions& regions, Vec2 origin, std::int32_t radius);
    /// Goes on until it has visited at least that many more places, or has finished.
    void spread(std::int32_t places);

    bool started() const { return !cells_.empty(); }
    bool finished() const { return started() && wave_size_ == 0; }
    Vec2 origin() const { return origin_; }
    std::int32_t visited() const { return visited_; }

    bool reaches(Vec2 at, Length half_size) const {
        return is_reached(cell(Regions::block_of(at, half_size)));
    }
    /// Whether a body of the full width is at most that many steps from the origin.
    bool is_within(Vec2 at, std::int32_t steps) const;
    /// Where a body that it reaches should head next. Absent: straight for its goal.
    std::optional<Vec2> waypoint(const world::TileMap& map, const Journey& journey) const;

private:
    // A cell is shut, open or reached. A reached one keeps only the low bits of its count, which is enough to
    // compare it with another that is near.
    static constexpr std::uint8_t shut = 0;
    static constexpr std::uint8_t open = 1;
    static constexpr std::uint8_t reached = 128;

    static bool is_reached(std::uint8_t cell) { return cell >= reached; }
    static std::uint8_t cell_for(std::int32_t count) { return static_cast<std::uint8_t>(count | reached); }

    std::int32_t place_of(world::TileAt block) const {
        return (block.y - window_.y0) * (window_.x1 - window_.x0) + block.x - window_.x0;
    }
    std::uint8_t cell(world::TileAt block) const {
        return window_.holds(block) ? cells_[place_of(block)] : shut;
    }
    world::TileAt origin_block() const { return Regions::block_of(origin_, half_width_); }
    /// A neighbour that is a step nearer to the origin: of several, the one that keeps best to a line.
    world::TileAt step_down(world::TileAt block, world::TileAt line_start) const;
    bool falls_straight(const world::TileMap& map, const Journey& journey) const;

    world::TileRect window_; ///< Its outermost cells are shut, so a wave needs no test of bounds.
    std::vector<std::uint8_t> cells_;
    Vec2 origin_;
    Length half_width_ = 0;
    std::int32_t last_count_ = 0;
    std::int32_t count_ = 0; ///< Of the places in the wave.
    std::int32_t visited_ = 0;
    std::size_t wave_size_ = 0;
    std::vector<std::int32_t> wave_;
    std::vector<std::int32_t> next_wave_;
};

} // namespace skerry::enemy::motion
