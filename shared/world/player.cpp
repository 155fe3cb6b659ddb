#include "shared/world/player.hpp"

#include <algorithm>

namespace skerry::world {
namespace {

constexpr std::int32_t full_stick = 127;

void count_down(Ticks& timer) {
    timer = std::max(timer - one_tick, Ticks{});
}

} // namespace

void walk_toward(Input& input, Vec2 offset, Speed speed) {
    const Length stride = std::max(speed.per_tick(), 1);
    const Vec2 stick = scaled(offset, full_stick, std::max(length(offset), stride));
    input.move_x = static_cast<std::int8_t>(std::clamp(stick.x, -full_stick, full_stick));
    input.move_y = static_cast<std::int8_t>(std::clamp(stick.y, -full_stick, full_stick));
}

Shape strike_shape(const PlayerRules& rules, Vec2 at, Angle aim) {
    if (rules.strike_width == 0) {
        return {ShapeKind::arc, at, aim, rules.strike_reach, rules.half_size, rules.strike_half_angle};
    }
    return {.origin = at,
            .facing = aim,
            .reach = rules.strike_width,
            .travel = std::max(rules.half_size + rules.strike_reach - rules.strike_width, 0)};
}

Began walk(PlayerMotion& motion, const Input& input, const Ability& ability, const PlayerRules& rules,
           const TileMap& map, std::span<const Body> enemies) {
    count_down(motion.dodge_left);
    count_down(motion.dodge_cooldown);
    count_down(motion.strike_cooldown);

    const Vec2 stick{input.move_x, input.move_y};
    const bool can_move = ability.speed.permille > 0;
    Began began;
    if (!can_move) {
        motion.dodge_left = {};
    } else if (input.dodge && motion.dodge_cooldown == Ticks{} && motion.dodge_left == Ticks{}) {
        began.dodge = true;
        motion.dodge_left = rules.dodge_time;
        motion.dodge_cooldown = rules.dodge_cooldown;
        motion.dodge_direction = stick == Vec2{} ? input.aim : angle_of(stick);
    }
    if (can_move || ability.can_attack) {
        motion.facing = input.aim;
    }

    const bool dodging = motion.dodge_left > Ticks{};
    if (input.strike && ability.can_attack && !dodging && motion.strike_cooldown == Ticks{}) {
        began.strike = true;
        motion.strike_cooldown = rules.strike_interval;
    }

    const Length stride = ((dodging ? rules.dodge_speed : rules.speed) * ability.speed).per_tick();
    Mover mover(motion.at, rules.half_size, map, blocks_player,
                dodging && rules.dodge_passes ? std::span<const Body>{} : enemies);
    const Vec2 step =
        dodging ? along(motion.dodge_direction, stride) : clamped(scaled(stick, stride, full_stick), stride);
    mover.advance(step);
    mover.slip_round_corner(step, larger_axis(step));
    motion.at = mover.at();
    return began;
}

} // namespace skerry::world
