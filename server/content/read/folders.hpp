#pragma once

#include "server/document/files.hpp"

#include <array>
#include <filesystem>
#include <string_view>

// What a data directory may hold.

namespace skerry::content {

/// A bound on the work of listing one folder, which leaves room for pictures and notes beside the data.
constexpr std::size_t most_entries = 4 * document::max_files_in_a_folder;
constexpr std::size_t most_bytes_in_all = std::size_t{64} << 20U;

/// A list of suffixes, such as ".json .png".
struct Suffixes {
    std::string_view list;

    bool holds(std::string_view suffix) const;
};

struct DataFolder {
    std::string_view name;
    Suffixes loaded{".json"};
    Suffixes passed_over{""}; ///< The working files of the tools that make the loaded ones.
};

inline constexpr auto data_folders = std::to_array<DataFolder>({
    {"buildings"},
    {"enemies"},
    {"lands", {".json .tmj .tsj .tj"}, {".png .tsx .tx .tiled-project .tiled-session .world"}},
    {"models", {".json .png"}, {".aseprite .ase"}},
    {"overlays"},
    {"purchases"},
    {"techniques"},
    {"tiled", {".tsj .tj"}},
    {"voices"},
});

/// Only `check` reads this folder whole.
inline constexpr DataFolder scenario_folder{"scenarios"};

inline constexpr auto single_files =
    std::to_array<std::string_view>({"campaign.json", "docking.json", "enemy-ai.json", "enemy-rules.json",
                                     "home.json", "player.json", "statuses.json", "waves.json"});

/// Null if no data folder has that name.
const DataFolder* data_folder_named(std::string_view name);
/// Whether it is the name of a data folder or of one of the single files.
bool is_data_name(std::string_view name);
/// From the last dot on; empty if there is none.
std::string_view suffix_of(std::string_view name);

// Each of these says why something is not loaded, and what to do. It gives "" for what is plainly not data.

/// For an entry of a data folder that has none of the folder's suffixes.
std::string advice_on_stray_in(const DataFolder& folder, const std::filesystem::path& entry);
/// For an entry of the directory itself that has no data name. `budget` is how many more files and folders
/// may be looked into.
std::string advice_on_stray(const std::filesystem::path& entry, std::size_t& budget);

} // namespace skerry::content
