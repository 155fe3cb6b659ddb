#pragma once

#include "shared/core/ids.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace skerry::core {

/// An enumeration's words in data files, traces and panels, in the order of its values. It gives them
/// by declaring `constexpr auto names_of(Enum)` beside itself.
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
using core::count_of;
using core::name_of;
} // namespace skerry
