#include "shared/replica/wire.hpp"

#include "shared/net/text.hpp"

#include <algorithm>

namespace skerry::replica {
namespace {

// Far beyond anything in a game, and small enough that no sum of a few overflows.
constexpr Length farthest = 4 * world::max_map_size * one_u;
constexpr std::int32_t longest_duration = 100'000'000;
constexpr std::int32_t last_moment = 2'000'000'000;
constexpr std::int32_t largest_amount = 2'000'000'000;
constexpr std::int32_t largest_ratio = 1'000'000;

} // namespace

Offset<proto::Shape> write(Builder& builder, const world::Shape& shape) {
    const proto::Vec2 origin = to_wire(shape.origin);
    return proto::CreateShape(builder, to_wire<proto::ShapeKind>(shape.kind), &origin, bounding_radius(shape),
                              shape.facing.turns, shape.reach, shape.body, shape.half_angle.turns,
                              shape.travel);
}

Reader::Reader(std::string_view what, ByteView bytes, std::size_t max_bytes)
    : what_(what), elements_left_(bytes.size()) {
    if (require(bytes.size() <= max_bytes, "it is too long")) {
        aligned_.assign(bytes.begin(), bytes.end());
    }
}

bool Reader::require(bool condition, std::string_view otherwise) {
    if (!condition && !fault_) {
        fault_ = Error{"bad " + std::string(what_) + ": " + std::string(otherwise)};
    }
    return condition;
}

// Many offsets may lead to one vector, so a small buffer could unfold into gigabytes. An honest one spends
// at least a byte on each element.
bool Reader::spend(std::size_t elements) {
    if (!require(elements <= elements_left_, "it unfolds to more than its size")) {
        return false;
    }
    elements_left_ -= elements;
    return true;
}

std::int32_t Reader::in(std::int64_t value, Range<std::int32_t> range, std::string_view name) {
    if (value < range.min || value > range.max) {
        require(false, std::string(name) + " " + std::to_string(value) + " is out of range");
        return range.min;
    }
    return static_cast<std::int32_t>(value);
}

std::int32_t Reader::amount(std::int32_t value) {
    return in(value, {0, largest_amount}, "amount");
}

Ratio Reader::ratio(std::int32_t permille) {
    return {in(permille, {-largest_ratio, largest_ratio}, "ratio")};
}

Length Reader::length(Length value) {
    return in(value, {0, farthest}, "length");
}

Vec2 Reader::vec(Vec2 v) {
    return {in(v.x, {-farthest, farthest}, "x"), in(v.y, {-farthest, farthest}, "y")};
}

Angle Reader::half_angle(std::uint16_t turns) {
    return {static_cast<std::uint16_t>(in(turns, {0, core::half_turn.turns}, "half-angle"))};
}

Ticks Reader::moment(std::int32_t tick) {
    return {in(tick, {0, last_moment}, "tick")};
}

Ticks Reader::duration(std::int32_t ticks) {
    return {in(ticks, {0, longest_duration}, "duration")};
}

Seat Reader::seat(std::uint32_t number) {
    return static_cast<Seat>(in(number, {0, core::max_seats - 1}, "seat"));
}

world::Shape Reader::shape(const proto::Shape& wire) {
    const Vec2 origin = vec(*wire.origin());
    if (wire.kind() > proto::ShapeKind::MAX) {
        return {.origin = origin, .reach = length(wire.bounding_radius())};
    }
    return shape({static_cast<world::ShapeKind>(wire.kind()),
                  origin,
                  {wire.facing()},
                  wire.reach(),
                  wire.body(),
                  {wire.half_angle()},
                  wire.travel()});
}

world::Shape Reader::shape(const world::Shape& unchecked) {
    return {.kind = known<world::ShapeKind>(unchecked.kind),
            .origin = vec(unchecked.origin),
            .facing = unchecked.facing,
            .reach = length(unchecked.reach),
            .body = in(unchecked.body, {0, world::max_half_size}, "body"),
            .half_angle = half_angle(unchecked.half_angle.turns),
            .travel = length(unchecked.travel)};
}

std::string Reader::text(const flatbuffers::String* wire, std::size_t max_length) {
    return wire != nullptr && spend(wire->size()) ? net::plain_text(wire->string_view(), max_length) : "";
}

} // namespace skerry::replica
