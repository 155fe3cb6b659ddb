#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace skerry::net {

/// In Unicode code points, each of which takes up to 4 bytes.
constexpr std::size_t max_name_length = 24;
constexpr std::size_t max_chat_length = 200;

/// One line of valid UTF-8 that no terminal, log or panel takes for anything but text. Broken bytes become
/// U+FFFD, controls and direction overrides go, and runs of white space become one space.
std::string plain_text(std::string_view raw, std::size_t max_length);

/// Never empty.
std::string plain_name(std::string_view raw);

} // namespace skerry::net
