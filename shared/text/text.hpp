#pragma once

#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>

namespace skerry::text {

/// These limits count Unicode code points, each of which takes up to 4 bytes.
constexpr std::size_t max_name_length = 24;
constexpr std::size_t max_chat_length = 200;
constexpr std::size_t max_world_name_length = 32;

/// Cleans outside text into one line of valid UTF-8 that is safe to show in a terminal, a log or a panel.
/// Broken bytes become U+FFFD, controls and direction overrides go, and runs of white space become one space.
std::string plain_text(std::string_view raw, std::size_t max_length);

/// Cleans a player's name in the same way. The result is never empty.
std::string plain_name(std::string_view raw);

/// Changes only the ASCII letters.
std::string lower_case(std::string_view text);

/// Gives a form in which two names are equal if they differ only in case, spacing or how accents are encoded.
std::string folded(std::string_view raw);

/// Returns false unless the whole text is a number that fits in the type.
template <typename Number>
bool read_number(std::string_view text, Number& number) {
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && stop == text.data() + text.size();
}

} // namespace skerry::text
