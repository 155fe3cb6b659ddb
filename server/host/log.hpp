#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string_view>

// One line an event, on standard error. Text from outside goes in the arguments, never in the format.

namespace skerry::host::log {

enum class Level : std::uint8_t { info, warning, error };

void write(Level level, std::string_view line);

template <typename... Arguments>
void info(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    write(Level::info, fmt::format(format, std::forward<Arguments>(arguments)...));
}

template <typename... Arguments>
void warning(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    write(Level::warning, fmt::format(format, std::forward<Arguments>(arguments)...));
}

} // namespace skerry::host::log
