#include "shared/core/angle.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

// libm's trigonometry differs between machines, so both tables are computed here in integers.

namespace skerry::core {
namespace {

constexpr std::int64_t fixed_one = std::int64_t{1} << 30;
constexpr std::int64_t fixed_half_pi = 1686629713; // pi / 2 * 2^30
constexpr int table_steps = 256;

// A table has one entry past its end, so that interpolating at the last step needs no branch.
using Table = std::array<std::int64_t, table_steps + 2>;

/// sin x = x - x^3/3! + x^5/5! - ...; each term is the last times -x^2 / (n (n + 1)).
constexpr std::int64_t sine_series(std::int64_t x) {
    std::int64_t sum = 0;
    for (std::int64_t term = x, n = 2; term != 0; n += 2) {
        sum += term;
        term = -(term * x / fixed_one) * x / fixed_one / (n * (n + 1));
    }
    return sum;
}

/// Euler's series: atan t starts at t / (1 + t^2), and each term is the last times
/// (2n / (2n + 1)) * t^2 / (1 + t^2). Unlike Taylor's it converges quickly at t = 1.
constexpr std::int64_t arctangent_series(std::int64_t t) {
    const std::int64_t t2 = t * t / fixed_one;
    std::int64_t sum = 0;
    for (std::int64_t term = t * fixed_one / (fixed_one + t2), n = 2; term != 0; n += 2) {
        sum += term;
        term = term * t2 / (fixed_one + t2) * n / (n + 1);
    }
    return sum;
}

/// Sines over a quarter turn, times 2^30.
constexpr Table sines = [] {
    Table table{};
    for (int i = 0; i < std::ssize(table); ++i) {
        table[i] = sine_series(fixed_half_pi * i / table_steps);
    }
    return table;
}();

/// Angles of the slopes from 0 to 1, in 256ths of an Angle's unit.
constexpr Table slopes = [] {
    Table table{};
    for (int i = 0; i < std::ssize(table); ++i) {
        table[i] = arctangent_series(fixed_one * i / table_steps) * quarter_turn.turns * 256 / fixed_half_pi;
    }
    return table;
}();

/// `at` counts 64ths of a step.
std::int64_t interpolate(const Table& table, std::int64_t at) {
    const std::int64_t low = table[at / 64];
    return low + (table[at / 64 + 1] - low) * (at % 64) / 64;
}

std::int64_t sine(Angle angle) {
    const int in_half = angle.turns % half_turn.turns;
    const std::int64_t size = interpolate(sines, std::min(in_half, half_turn.turns - in_half));
    return angle.turns < half_turn.turns ? size : -size;
}

} // namespace

Vec2 along(Angle direction, Length distance) {
    return {divide_rounded(sine(direction + quarter_turn) * distance, fixed_one),
            divide_rounded(sine(direction) * distance, fixed_one)};
}

Angle angle_of(Vec2 v) {
    const std::int64_t run = std::abs(v.x);
    const std::int64_t rise = std::abs(v.y);
    if (run == 0 && rise == 0) {
        return {};
    }
    const std::int64_t slope = std::min(run, rise) * table_steps * 64 / std::max(run, rise);
    int turns = divide_rounded(interpolate(slopes, slope), 256);
    turns = rise > run ? quarter_turn.turns - turns : turns;
    turns = v.x < 0 ? half_turn.turns - turns : turns;
    return {static_cast<std::uint16_t>(v.y < 0 ? -turns : turns)};
}

} // namespace skerry::core
