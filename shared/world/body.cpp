#include "shared/world/body.hpp"

#include <algorithm>
#include <cstdlib>

namespace skerry::world {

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

template <Axis Along>
Length Mover::room_before(const Body& body, Length amount) const {
    const Length half_sizes = half_size_ + body.half_size;
    const Vec2 offset = body.at - at_;
    const Length ahead = amount > 0 ? part(offset, Along) : -part(offset, Along);
    if (overlap(start_, body.at, half_sizes)) [[unlikely]] {
        // Moving away on this axis raises one of |dx| and |dy|, lowers neither and flips no sign. The rule
        // holds for the whole move, so that a body cannot step clear and cut back across in one tick.
        return body.may_back_out && ahead <= 0 ? longest_stride : 0;
    }
    // This is negative unless the body is both ahead and in line. In a crowd, a branch on that could not be
    // predicted.
    const Length in_the_way = (ahead - 1) | (half_sizes - 1 - std::abs(part(offset, other(Along))));
    return std::max(ahead - half_sizes, (in_the_way >> 31) & longest_stride);
}

template <Axis Along>
Stop Mover::stride(Length amount) {
    const Length open = barriers_.bits == 0 ? std::abs(amount) : room_before_terrain(Along, amount);
    // The least of (room, id, place in the list) stops it. Ties go to the lower id, so the answer does not
    // depend on the order of the neighbours.
    constexpr unsigned room_shift = 48;
    constexpr unsigned id_shift = 16;
    std::uint64_t least = static_cast<std::uint64_t>(open) << room_shift;
    for (std::size_t i = 0; i < others_.size(); ++i) {
        const auto room =
            static_cast<std::uint64_t>(std::min(room_before<Along>(others_[i], amount), longest_stride));
        least = std::min(least, room << room_shift | index_of(others_[i].id) << id_shift | i);
    }
    const auto room = static_cast<Length>(least >> room_shift);
    at_ += on_axis(Along, amount > 0 ? room : -room);
    return room < open ? Stop{.body = &others_[least & UINT16_MAX]}
                       : Stop{.terrain = open < std::abs(amount)};
}

Stop Mover::advance(Axis axis, Length amount) {
    while (amount != 0) {
        const Length next = std::clamp(amount, -longest_stride, longest_stride);
        if (const Stop stop = axis == Axis::x ? stride<Axis::x>(next) : stride<Axis::y>(next); stop.any()) {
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
