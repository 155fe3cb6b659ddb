#include "shared/replica/flatbuffer_io.hpp"

#include "shared/text/text.hpp"

#include <algorithm>

namespace skerry::replica {

Offset<proto::Shape> write(Builder& builder, const world::Shape& shape) {
    const auto& [kind, origin, facing, reach, body, half_angle, travel] = shape;
    return proto::CreateShape(builder, to_wire<proto::ShapeKind>(kind), argument(origin),
                              bounding_radius(shape), facing.turns, reach, body, half_angle.turns, travel);
}

CheckedReader::CheckedReader(std::string_view what, ByteView bytes, std::size_t max_bytes)
    : what_(what), elements_left_(bytes.size()) {
    if (require(bytes.size() <= max_bytes, "it is too long")) {
        aligned_.assign(bytes.begin(), bytes.end());
    }
}

bool CheckedReader::require(bool condition, std::string_view otherwise) {
    if (!condition && !fault_) {
        fault_ = Error{"bad " + std::string(what_) + ": " + std::string(otherwise)};
    }
    return condition;
}

// Many offsets may lead to one vector, so a small buffer could unfold into gigabytes. An honest buffer spends
// at least a byte on each element.
bool CheckedReader::spend(std::size_t elements) {
    if (!require(elements <= elements_left_, "it unfolds to more than its size")) {
        return false;
    }
    elements_left_ -= elements;
    return true;
}

std::int32_t CheckedReader::in(std::int64_t value, Range<std::int32_t> range, std::string_view name) {
    if (value < range.min || value > range.max) {
        require(false, std::string(name) + " " + std::to_string(value) + " is out of range");
        return range.min;
    }
    return static_cast<std::int32_t>(value);
}

Vec2 CheckedReader::vec(Vec2 v) {
    constexpr Length farthest = units::length.range.max;
    return {in(v.x, {-farthest, farthest}, "x"), in(v.y, {-farthest, farthest}, "y")};
}

world::Shape CheckedReader::shape(const proto::Shape& wire) {
    const Vec2 origin = vec(*wire.origin());
    if (wire.kind() > proto::ShapeKind::MAX) {
        return {.origin = origin, .reach = length(wire.bounding_radius())};
    }
    return {.kind = static_cast<world::ShapeKind>(wire.kind()),
            .origin = origin,
            .facing = {wire.facing()},
            .reach = length(wire.reach()),
            .body = in(wire.body(), units::body),
            .half_angle = half_angle(wire.half_angle()),
            .travel = length(wire.travel())};
}

std::string CheckedReader::text(const flatbuffers::String* wire, std::size_t max_length) {
    return wire != nullptr && spend(wire->size()) ? text::plain_text(wire->string_view(), max_length) : "";
}

} // namespace skerry::replica
