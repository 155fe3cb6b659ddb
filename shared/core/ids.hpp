#pragma once

#include <cstddef>
#include <cstdint>

namespace skerry::core {

/// Names a player's character or an enemy. Never reused within a docking.
enum class ActorId : std::uint32_t { none = 0 }; // NOLINT(performance-enum-size): an open range of ids

/// A place in the party, from 0.
enum class Seat : std::uint8_t {};

constexpr std::size_t max_seats = 64;
constexpr std::size_t max_living_enemies = 16384;

/// The number behind an id or an enumerator.
template <typename Enum>
constexpr std::size_t index_of(Enum value) {
    return static_cast<std::size_t>(value);
}

} // namespace skerry::core

namespace skerry {
using core::ActorId;
using core::index_of;
using core::Seat;
} // namespace skerry
