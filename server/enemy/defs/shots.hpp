#pragma once

#include "shared/core/angle.hpp"
#include "shared/core/fields.hpp"
#include "shared/world/terms.hpp"

#include <cstdint>
#include <optional>
#include <utility>

// The parts of an attack that describe its pattern, its lasting area or the enemies that it makes.

namespace skerry::enemy::defs {

/// An amount of turning, in an Angle's units. Unlike an Angle it has a sign, and may be more than a circle.
struct Turn {
    std::int32_t turns = 0;

    static constexpr std::int32_t circle = 65536;
    static constexpr Turn from_degrees(double degrees) {
        return {core::divide_rounded(std::int64_t{core::thousandths(degrees)} * circle, 360000)};
    }
    constexpr double degrees() const { return turns * 360.0 / circle; }
    constexpr Angle angle() const { return {static_cast<std::uint16_t>(turns)}; }
    constexpr bool full_circle() const { return turns >= circle || turns <= -circle; }
    constexpr bool operator==(const Turn&) const = default;
};

/// When and where each of an attack's shots leaves. Shots are numbered from 0, repeat by repeat.
struct Pattern {
    std::int32_t count = 1;
    Turn spread;
    Ticks interval;
    std::int32_t repeats = 1;
    Ticks repeat_interval = Ticks::from_seconds(0.5);
    Turn repeat_turn;
    Range<Turn> offset;
    Turn jitter;
    std::optional<std::pair<Length, Length>> distance; ///< Of the first and the last shot of a repeat.
    Length scatter = 0;

    std::int32_t shots() const { return count * repeats; }
    /// From the opening of the window.
    Ticks delay_of(std::int32_t shot) const {
        return interval * (shot % count) + repeat_interval * (shot / count);
    }
    /// How far from its place a shot may be put.
    Length furthest() const { return (distance ? std::max(distance->first, distance->second) : 0) + scatter; }
    Ticks length() const { return interval * (count - 1) + repeat_interval * (repeats - 1); }
};

/// What a lob, an area or a minion is placed by.
enum class Anchor : std::uint8_t { target, self, held };
constexpr auto names_of(Anchor /*tag*/) {
    return core::names("target", "self", "held");
}

enum class AreaShape : std::uint8_t { circle, line, cone };
constexpr auto names_of(AreaShape /*tag*/) {
    return core::names("circle", "line", "cone");
}

/// What makes an effect a lasting area.
struct Lasting {
    AreaShape shape = AreaShape::circle;
    Ticks delay; ///< From when it is laid until it first hits.
    Ticks lasts = Ticks::from_seconds(3);
    Ticks interval = Ticks::from_seconds(0.5);
    std::int32_t sweep = 0; ///< How far it turns in all, as a Turn counts it.

    /// How far it points from its aim, `gone` ticks into a sweep of `whole`.
    std::int32_t swept_turns(Ticks gone, Ticks whole) const {
        const std::int32_t steps = std::max(whole.count - 1, 1);
        return (Turn{sweep}.full_circle() ? 0 : -sweep / 2) +
               core::divide_rounded(std::int64_t{sweep} * std::clamp(gone.count, 0, steps), steps);
    }
    Angle swept(Ticks gone, Ticks whole) const { return Turn{swept_turns(gone, whole)}.angle(); }
};
SKERRY_FIELDS(Lasting, shape, delay, lasts, interval, sweep)

/// The enemies that a spawn makes. Its pattern says how many, and where.
struct Brood {
    world::Archetype enemy{};
    std::int32_t max_alive = 1;
    std::optional<Ticks> lasts;
    bool drops = false;
    bool leads = false;
    bool dies_with_maker = false;
};

} // namespace skerry::enemy::defs
