#include "shared/world/body.hpp"

#include <algorithm>
#include <cstdlib>

namespace skerry::world {
namespace {

constexpr Length longest_stride = one_u / 4;

} // namespace

Length Mover::room_before_terrain(Axis axis, Length amount) const {
    const int way = core::sign(amount);
    const Length edge = part(at_, axis) + way * half_size_;
    // A stride is shorter than a tile, so the leading edge enters at most one new line of tiles.
    const std::int32_t line = way > 0 ? tile_of(edge + amount - 1) : tile_of(edge + amount);
    const Length room = way > 0 ? line * one_u - edge : edge - (line + 1) * one_u;
    if (room < 0) {
        return std::abs(amount);
    }
    const Length across = part(at_, other(axis));
    for (std::int32_t i = tile_of(across - half_size_); i <= tile_of(across + half_size_ - 1); ++i) {
        if (barriers_.has(map_->at(axis == Axis::x ? TileAt{line, i} : TileAt{i, line}))) {
            return room;
        }
    }
    return std::abs(amount);
}

Length Mover::room_before(const Body& body, Axis axis, Length amount) const {
    const Length half_sizes = half_size_ + body.half_size;
    const Length ahead = (part(body.at, axis) - part(at_, axis)) * core::sign(amount);
    if (overlap(start_, body.at, half_sizes)) {
        // Moving away on this axis raises one of |dx| and |dy|, lowers neither and flips no sign. The rule
        // holds for the whole move, so that a body cannot step clear and cut back across in one tick.
        return body.may_back_out && ahead <= 0 ? std::abs(amount) : 0;
    }
    const Length beside = std::abs(part(body.at, other(axis)) - part(at_, other(axis)));
    return ahead <= 0 || beside >= half_sizes ? std::abs(amount) : ahead - half_sizes;
}

Stop Mover::stride(Axis axis, Length amount) {
    Length room = room_before_terrain(axis, amount);
    Stop stop{.terrain = room < std::abs(amount)};
    for (const Body& body : others_) {
        const Length before = room_before(body, axis, amount);
        // Ties go to the lower id, so the answer does not depend on the order of the neighbours.
        if (before < room || (before == room && stop.body != nullptr && body.id < stop.body->id)) {
            room = before;
            stop = {.body = &body};
        }
    }
    at_ += on_axis(axis, room * core::sign(amount));
    return stop;
}

Stop Mover::advance(Axis axis, Length amount) {
    while (amount != 0) {
        const Length next = std::clamp(amount, -longest_stride, longest_stride);
        if (const Stop stop = stride(axis, next); stop.any()) {
            return stop;
        }
        amount -= next;
    }
    return {};
}

void Mover::advance(Vec2 step, Axis first) {
    const std::int32_t strides =
        (std::abs(part(step, larger_axis(step))) + longest_stride - 1) / longest_stride;
    Vec2 done;
    for (std::int32_t i = 1; i <= strides; ++i) {
        const Vec2 due = i == strides ? step : scaled(step, i, strides);
        for (const Axis axis : {first, other(first)}) {
            const Stop stop = advance(axis, part(due - done, axis));
            Stop& kept = axis == Axis::x ? stop_x_ : stop_y_;
            kept = kept.any() ? kept : stop;
            first_touched_ = first_touched_ != nullptr ? first_touched_ : stop.body;
        }
        done = due;
    }
}

} // namespace skerry::world
