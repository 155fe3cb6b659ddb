#pragma once

#include "shared/core/errors.hpp"
#include "shared/platform/process.hpp"

#include <filesystem>
#include <optional>
#include <string_view>

namespace skerry::platform {

/// Returns the folder that holds the running program, with links resolved.
std::filesystem::path program_dir();
/// Returns the folder of the data that ships with the programs.
std::filesystem::path bundled_data_dir();

/// These say where a player's profile, a server's state and that server's captures are kept unless an option
/// names another place. Each is empty if the user has no home folder.
std::filesystem::path default_profile_dir();
std::filesystem::path default_state_dir(const Environment& variables);
std::filesystem::path default_capture_dir();

std::optional<std::filesystem::path> system_font(bool bold);

/// Interprets a path that no shell may have expanded: one from a config file, an env file, a text box or
/// `--option=~/x`. Surrounding spaces and quotes are dropped, a leading `~` or `$HOME` is the home folder,
/// and blank text gives an empty path. Other shell syntax (`~other`, `$NAME`, `%NAME%`) is refused, unless a
/// file or folder really has that name. The text is also refused if its literal reading names something else,
/// in the working directory or in `base`, because the user's work may be in either place.
Result<std::filesystem::path> user_path(std::string_view text, const std::filesystem::path& base = {});

} // namespace skerry::platform
