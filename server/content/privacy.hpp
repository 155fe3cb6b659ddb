#pragma once

#include <string>
#include <string_view>

// Art tools write things in their files that have no place in a capture. What is left loads as the file did.

namespace skerry::content {

/// A data file without the folders of the paths in it, or a picture without its metadata. Both may tell of
/// the machine that the file was made on.
std::string without_paths(std::string_view name, std::string_view bytes);

/// A JSON data file without the text of Tiled's notes and of Aseprite's user data, which are as comments are.
std::string without_notes(std::string_view name, std::string_view text);

} // namespace skerry::content
