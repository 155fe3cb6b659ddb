#include "shared/replica/state.hpp"

#include <algorithm>

namespace skerry::replica {
namespace {

constexpr std::int32_t height_steps_per_u = 32;

std::int32_t to_steps(Length length, std::int32_t per_u, std::int32_t most) {
    return std::clamp(core::divide_rounded(std::int64_t{length} * per_u, one_u), 0, most);
}

Length from_steps(std::int32_t steps, std::int32_t per_u) {
    return core::divide_rounded(std::int64_t{steps} * one_u, per_u);
}

} // namespace

EnemyTransform EnemyTransform::quantise(Vec2 at, Length height, Angle facing) {
    return {static_cast<std::uint16_t>(to_steps(at.x, steps_per_u, 65535)),
            static_cast<std::uint16_t>(to_steps(at.y, steps_per_u, 65535)),
            static_cast<std::uint8_t>(to_steps(height, height_steps_per_u, 255)),
            static_cast<std::uint8_t>((facing.turns + 128) / 256)};
}

Vec2 EnemyTransform::position() const {
    return {from_steps(x, steps_per_u), from_steps(y, steps_per_u)};
}

Length EnemyTransform::altitude() const {
    return from_steps(height, height_steps_per_u);
}

Angle EnemyTransform::direction() const {
    return {static_cast<std::uint16_t>(facing * 256)};
}

} // namespace skerry::replica
