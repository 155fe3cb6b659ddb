#include "shared/replica/flatbuffer_io.hpp"

#include "shared/text/text.hpp"

#include <algorithm>

namespace skerry::replica {

Offset<proto::Shape> write(Builder& builder, const world::Shape& shape) {
    const auto& [kind, origin, facing, reach, body, half_angle, travel] = shape;
    return proto::CreateShape(builder, to_wire<proto::ShapeKind>(kind), argument(origin),
                              bounding_radius(shape), facing.turns, reach, body, half_angle.turns, travel);
}

Offset<proto::PlayerRules> write(Builder& builder, const world::PlayerRules& rules) {
    return proto::CreatePlayerRules(
        builder, rules.hp, rules.half_size, rules.speed.per_second, rules.strike_reach,
        rules.strike_half_angle.turns, rules.strike_damage, rules.strike_interval.count,
        rules.dodge_speed.per_second, rules.dodge_time.count, rules.dodge_invulnerable.count,
        rules.dodge_cooldown.count, rules.revive_radius, rules.revive_time.count, rules.wake_time.count,
        rules.strike_width, rules.dodge_passes, rules.weapon_model);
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

world::PlayerRules CheckedReader::rules(const proto::PlayerRules& wire) {
    // This limit keeps the cost of predicting one step small.
    constexpr Length fastest_player = 1000 * one_u;
    require(wire.hp() > 0, "players have no health");
    return {.hp = amount(wire.hp()),
            .half_size = half_size(wire.half_size()),
            .speed = {in(wire.speed(), {0, fastest_player}, "speed")},
            .strike_reach = length(wire.strike_reach()),
            .strike_half_angle = half_angle(wire.strike_half_angle()),
            .strike_damage = amount(wire.strike_damage()),
            .strike_interval = duration(wire.strike_interval()),
            .dodge_speed = {in(wire.dodge_speed(), {0, fastest_player}, "dodge speed")},
            .dodge_time = duration(wire.dodge_time()),
            .dodge_invulnerable = duration(wire.dodge_invulnerable()),
            .dodge_cooldown = duration(wire.dodge_cooldown()),
            .revive_radius = length(wire.revive_radius()),
            .revive_time = duration(wire.revive_time()),
            .wake_time = duration(wire.wake_time()),
            .strike_width = length(wire.strike_width()),
            .dodge_passes = wire.dodge_passes(),
            .weapon_model = wire.weapon_model()};
}

std::string CheckedReader::text(const flatbuffers::String* wire, std::size_t max_length) {
    return wire != nullptr && spend(wire->size()) ? text::plain_text(wire->string_view(), max_length) : "";
}

} // namespace skerry::replica
