#pragma once

#include "shared/core/clock.hpp"
#include "shared/core/ids.hpp"

#include <fmt/core.h>

#include <string>

// The server's log has one line for each event, on standard error. Outside text must go in the arguments,
// never in the format. Any thread may call these functions, and none waits for a reader or a disk. Invites
// are hidden in every line.

namespace skerry::host::log {

enum class Level : std::uint8_t { info, warning, error };

enum class Format : std::uint8_t { text, json };
constexpr auto names_of(Format /*tag*/) {
    return core::names("text", "json");
}

/// Holds the text that a stream's reader has not yet taken.
struct Backlog {
    static constexpr std::size_t max_bytes = std::size_t{256} * 1024;

    /// Adds all of `more`, or else returns false and adds none of it.
    bool add(std::string_view more) {
        const bool fits = text.size() + more.size() <= max_bytes;
        text += fits ? more : "";
        return fits;
    }

    std::string text;
};

void set_format(Format format);

void write(Level level, std::string_view line);
/// Logs each line of the text as a separate event.
void write_lines(Level level, const std::string& text);
/// Prints a result, such as the invite, on standard output as it is.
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
