#pragma once

#include "shared/core/result.hpp"

#include <filesystem>
#include <string_view>

namespace skerry::core {

/// What a user meant by a path that no shell may have seen: one from a config file, an env file, a text box
/// or `--option=~/x`. Surrounding spaces and quotes go, and a leading `~` or `$HOME` is the home folder.
/// Whatever else only a shell could read (`~other`, `$NAME`, `%NAME%`) is refused, unless a file or folder
/// really has that name. So is text that names something as it stands and something else as it was meant,
/// because the user's work may be in either. Blank text gives an empty path.
Result<std::filesystem::path> user_path(std::string_view text);

} // namespace skerry::core
