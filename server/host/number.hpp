#pragma once

#include <charconv>
#include <string_view>

namespace skerry::host {

/// False unless the whole text is a number that fits.
template <typename Number>
bool read_number(std::string_view text, Number& number) {
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && stop == text.data() + text.size();
}

} // namespace skerry::host
