#pragma once

#include "shared/core/errors.hpp"

#include <filesystem>
#include <string>
#include <vector>

// A state directory holds any number of worlds. The first lies in the directory itself, and each other in a
// folder of worlds/. A world's name is its folder's, so copying or renaming the folder works as one expects.

namespace skerry::host {

constexpr std::string_view first_world_name = "First world";

struct WorldFolder {
    std::string name;
    std::filesystem::path path; ///< It holds `save.db` and `backups/`.

    std::filesystem::path save_file() const { return path / "save.db"; }
};

/// Cleans a name as it was typed. It fails if nothing is left, or too much.
Result<std::string> checked_world_name(std::string_view typed);

/// Escapes, as %XX, whatever Linux or Windows would refuse in a folder's name or take for something else.
std::string folder_name_for(std::string_view world_name);

/// Lists the worlds that have a save.
std::vector<WorldFolder> worlds_in(const std::filesystem::path& state_dir);

/// Finds the world with that checked name, whatever its case, or else says where it would be made. An empty
/// name means the first world.
WorldFolder find_world(const std::filesystem::path& state_dir, std::string_view name);

} // namespace skerry::host
