#pragma once

#include "shared/net/wire.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>

// One line an event, on standard error. Text from outside goes in the arguments, never in the format.
// Any thread may call any of these, and none of them waits for a reader or a disk. No line shows an invite.

namespace skerry::host::log {

enum class Level : std::uint8_t { info, warning, error };

enum class Format : std::uint8_t { text, json };

void set_format(Format format);

void write(Level level, std::string_view line);
/// Each line of the text is an event.
void write_lines(Level level, const std::string& text);
/// For results, which go to standard output as they are.
void print(std::string_view text);

template <typename... Arguments>
void info(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    write(Level::info, fmt::format(format, std::forward<Arguments>(arguments)...));
}

template <typename... Arguments>
void warning(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    write(Level::warning, fmt::format(format, std::forward<Arguments>(arguments)...));
}

} // namespace skerry::host::log
