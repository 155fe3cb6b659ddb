#include "shared/world/body.hpp"

#include <algorithm>
#include <cstdlib>

namespace skerry::world {
namespace {

/// A body slips round a corner that it overlaps by up to this much. A shore stands for a curve, but is made
/// of steps of a whole tile, so a body slips round all of such a step.
constexpr Length slip_at_wall = 400;
constexpr Length slip_at_shore = one_u;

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
    // The least of (room, place in the list) stops it. Where it ends does not depend on the list's order.
    constexpr unsigned room_shift = 32;
    std::uint64_t least = static_cast<std::uint64_t>(open) << room_shift;
    for (std::size_t i = 0; i < others_.size(); ++i) {
        const auto room =
            static_cast<std::uint64_t>(std::min(room_before<Along>(others_[i], amount), longest_stride));
        least = std::min(least, room << room_shift | i);
    }
    const auto room = static_cast<Length>(least >> room_shift);
    at_ += on_axis(Along, amount > 0 ? room : -room);
    return room < open ? Stop{.body = &others_[least & UINT32_MAX]}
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

/// The least move to either side that lets a body go on, from where terrain has stopped it; or 0.
Length Mover::shift_to_clear(Axis blocked, int way) const {
    const Axis across = other(blocked);
    const Vec2 onward = at_ + on_axis(blocked, way);
    const Length most = map_->fits(onward, half_size_, blocks_sight) ? slip_at_shore : slip_at_wall;
    const Length low = part(at_, across) - half_size_;
    const Length high = part(at_, across) + half_size_;
    Length best = 0;
    for (const Length shift : {(tile_of(low) + 1) * one_u - low, tile_of(high - 1) * one_u - high}) {
        const Vec2 aside = on_axis(across, shift);
        if (std::abs(shift) <= most && (best == 0 || std::abs(shift) < std::abs(best)) &&
            map_->fits(onward + aside, half_size_, barriers_) &&
            map_->fits(at_ + aside, half_size_, barriers_)) {
            best = shift;
        }
    }
    return best;
}

void Mover::slip_round_corner(Vec2 step, Axis lead) {
    const Length ahead = part(step, lead);
    if (!stop(lead).terrain || 2 * std::abs(part(step, other(lead))) > std::abs(ahead)) {
        return;
    }
    Mover again(start_, half_size_, *map_, barriers_, others_);
    if (!again.advance(lead, ahead).terrain) {
        return;
    }
    const Vec2 stopped_at = again.at_;
    const auto unspent = [&] {
        return length(step) - std::abs(again.at_.x - start_.x) - std::abs(again.at_.y - start_.y);
    };
    const Length shift = again.shift_to_clear(lead, core::sign(ahead));
    again.advance(other(lead), std::clamp(shift, -unspent(), unspent()));
    if (again.at_ != stopped_at) {
        again.advance(lead, core::sign(ahead) * unspent());
        at_ = again.at_;
    }
}

} // namespace skerry::world
