#pragma once

#include "shared/core/ids.hpp"
#include "shared/core/vec.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace skerry::link {

/// With no more enemies than this, a view lists them all, whatever its focus.
constexpr std::size_t most_without_focus = 1024;

/// The part of a horde that a view is to list, so that a frame costs no more than what is looked at. Bosses
/// and giants are listed wherever they are, and so may some other enemies be.
struct Focus {
    std::optional<Vec2> centre; ///< If this is absent, it is the local player.
    Vec2 reach;                 ///< How far from the centre enemies are wanted, along each axis.
    /// The reach grows, if need be, until it takes in this many living enemies that are not fauna.
    std::size_t at_least = 0;
    std::array<ActorId, 2> followed{}; ///< These are listed wherever they are.
    bool charted = false;              ///< Whether View::chart is wanted.

    bool operator==(const Focus&) const = default;
};

/// How many living enemies there are in each square of the map, whether or not the view lists them.
struct EnemyChart {
    Length square = 0; ///< The side of a square.
    std::int32_t columns = 0;
    std::vector<std::uint32_t> counts; ///< Row by row.
};

/// An enemy that has just become known.
struct Arrival {
    std::uint32_t slot = 0;
    ActorId id{};
};

} // namespace skerry::link
