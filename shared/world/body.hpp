#pragma once

#include "shared/core/ids.hpp"
#include "shared/world/tile_map.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>

namespace skerry::world {

constexpr Length min_half_size = 200;
constexpr Length max_half_size = 4 * one_u;
/// A body advances by at most this much at a time.
constexpr Length longest_stride = one_u / 4;

/// A solid axis-aligned square.
struct Body {
    Vec2 at;
    Length half_size = 0;
    ActorId id{};
    /// Whether a mover that overlaps this body may move so as to shrink the overlap.
    bool may_back_out = true;
};

/// Whether two squares overlap, given the sum of their half-sizes. Touching does not count.
inline bool overlap(Vec2 a, Vec2 b, Length half_sizes) {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) < half_sizes;
}

enum class Axis : std::uint8_t { x, y };

constexpr Axis other(Axis axis) {
    return axis == Axis::x ? Axis::y : Axis::x;
}
constexpr Length part(Vec2 v, Axis axis) {
    return axis == Axis::x ? v.x : v.y;
}
constexpr Vec2 on_axis(Axis axis, Length amount) {
    return axis == Axis::x ? Vec2{amount, 0} : Vec2{0, amount};
}
constexpr Axis larger_axis(Vec2 v) {
    return core::squared(v.x) >= core::squared(v.y) ? Axis::x : Axis::y;
}

/// The body or the terrain that cut a move short on one axis.
struct Stop {
    const Body* body = nullptr;
    bool terrain = false;

    bool any() const { return terrain || body != nullptr; }
};

/// One body's move through terrain and other bodies, for enemies and players alike. Only the mover moves.
class Mover {
public:
    /// `others` holds at least every body that the move could touch. Of two that are equally near, the one
    /// that is listed first stops it.
    Mover(Vec2 at, Length half_size, const TileMap& map, Barriers barriers, std::span<const Body> others)
        : start_(at), at_(at), half_size_(half_size), map_(&map), barriers_(barriers), others_(others) {}

    /// Goes up to `amount` along one axis, ending in contact with whatever stops it.
    Stop advance(Axis axis, Length amount);
    /// Goes by `step`, a quarter of a u and an axis at a time, starting with `first`.
    void advance(Vec2 step, Axis first);
    void advance(Vec2 step) { advance(step, larger_axis(step)); }
    /// Call after `advance(step, lead)`. If that ran nearly head-on into a corner of the terrain, the move is
    /// made again, with the rest of its length spent on going round the corner.
    void slip_round_corner(Vec2 step, Axis lead);

    Vec2 at() const { return at_; }
    /// The first thing that stopped `advance(step)` on that axis.
    const Stop& stop(Axis axis) const { return axis == Axis::x ? stop_x_ : stop_y_; }
    /// The first body that `advance(step)` touched.
    const Body* first_touched() const { return first_touched_; }

private:
    template <Axis Along>
    Stop stride(Length amount);
    Length shift_to_clear(Axis blocked, int way) const;
    Length room_before_terrain(Axis axis, Length amount) const;
    template <Axis Along>
    Length room_before(const Body& body, Length amount) const;

    Vec2 start_;
    Vec2 at_;
    Length half_size_;
    const TileMap* map_;
    Barriers barriers_;
    std::span<const Body> others_;
    Stop stop_x_;
    Stop stop_y_;
    const Body* first_touched_ = nullptr;
};

} // namespace skerry::world
