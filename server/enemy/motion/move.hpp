#pragma once

#include "server/enemy/motion/crowd.hpp"
#include "server/enemy/motion/separation.hpp"

#include <array>

// The rule by which one body moves while the others stand still. This is the plain form, which every other
// is compared with.

namespace skerry::enemy::motion {

constexpr Length escape_stride = 70;
constexpr Length elbow_room = 300;
constexpr Length rounding_margin = 8;
constexpr std::array<Vec2, 4> escape_ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// All that is the same for every move of a tick.
struct Setting {
    Surroundings around;
    CrowdRules rules;
    Separation separation{rules.separation_radius};
};

inline Length larger_part(Vec2 v) {
    return std::max(std::abs(v.x), std::abs(v.y));
}

/// At least the step's length, and found without a root. Separation may turn a step any way, but never
/// lengthens it.
inline Length longest_move(Vec2 step) {
    return larger_part(step) + std::min(std::abs(step.x), std::abs(step.y)) / 2;
}

/// The half-size of a square about a body, beyond which nothing can matter to its move.
inline Length reach_of(Length half_size, Length move, std::uint8_t unsettled) {
    return half_size + std::max(move, unsettled > 0 ? elbow_room : 0) + rounding_margin;
}

inline bool means_to_move(const Intent& intent, std::uint8_t unsettled) {
    return intent.drive != Drive::pinned && (intent.step.x | intent.step.y | unsettled) != 0;
}

/// The way out of an overlap that a body takes after it has tried so many others.
inline Vec2 escape_way(ActorId id, std::size_t tried) {
    return escape_ways[(index_of(id) + tried) % escape_ways.size()];
}

/// Gives the place where the move ends, and writes the body's outcome, slide and level of unsettlement.
/// `near` holds at least the enemies within reach, and `push` is the sum of their separation.
Vec2 make_move(Bodies& bodies, Index i, const Intent& intent, Vec2 push, const Setting& setting,
               Neighbours& near);

} // namespace skerry::enemy::motion
