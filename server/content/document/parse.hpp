#pragma once

#include "server/content/document/findings.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace skerry::content {

constexpr std::size_t max_file_bytes = std::size_t{4} << 20U;
constexpr std::size_t max_nesting = 64;

/// The text with spaces for its comments and trailing commas, so that every value stays on its line.
std::string strict_json(std::string_view bytes);

/// Reads JSON as people type it: a byte order mark, any line ending, comments and trailing commas are all
/// fine. Gives the file's one object, or nothing if it cannot be read or is of a newer format.
std::optional<Value> parse(const std::string& file, std::string_view bytes, Findings& findings);

} // namespace skerry::content
