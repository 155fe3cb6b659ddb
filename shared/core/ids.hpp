#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace skerry::core {

/// Identifies a player's character or an enemy. An id is never reused within a docking.
enum class ActorId : std::uint32_t { none = 0 }; // NOLINT(performance-enum-size): an open range of ids

/// A seat is a player's place in the party. Seats are numbered from 0.
enum class Seat : std::uint8_t {};

constexpr std::size_t max_seats = 64;
constexpr std::size_t max_living_enemies = 131072;

/// Returns the number behind an id or an enumerator.
template <typename Enum>
constexpr std::size_t index_of(Enum value) {
    return static_cast<std::size_t>(value);
}

/// Makes an array of names. An enumeration gets its words for data files, traces and panels by declaring
/// `constexpr auto names_of(Enum)` beside itself, which returns them in the order of its values.
template <typename... Words>
constexpr std::array<std::string_view, sizeof...(Words)> names(Words... words) {
    return {words...};
}

template <typename Enum>
constexpr std::size_t count_of = names_of(Enum{}).size();

template <typename Enum>
constexpr std::string_view name_of(Enum value) {
    return index_of(value) < count_of<Enum> ? names_of(value)[index_of(value)] : "unknown";
}

template <typename Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
    for (std::size_t i = 0; i < count_of<Enum>; ++i) {
        if (names_of(Enum{})[i] == name) {
            return static_cast<Enum>(i);
        }
    }
    return std::nullopt;
}

} // namespace skerry::core

namespace skerry {
using core::ActorId;
using core::count_of;
using core::index_of;
using core::name_of;
using core::Seat;
} // namespace skerry
