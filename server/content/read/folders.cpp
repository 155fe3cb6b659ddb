#include "server/content/read/folders.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

namespace skerry::content {
namespace {

namespace fs = std::filesystem;

// A directory may be anybody's home, and `--watch` looks it over several times a second. So the search for
// misplaced data is short.
constexpr std::size_t most_entries_searched = 1024;
constexpr std::size_t cost_of_sniffing = 16;
constexpr std::uintmax_t largest_file_sniffed = std::uintmax_t{64} << 10U;

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool looks_like_json(std::string_view name) {
    return document::lower_case(name).find(".json") != std::string::npos;
}

bool looks_like_data(std::string_view name) {
    return looks_like_json(name) || suffix_of(name) == ".tmj";
}

std::vector<std::string_view> folder_names() {
    std::vector<std::string_view> names(data_folders.size());
    std::ranges::transform(data_folders, names.begin(), &DataFolder::name);
    names.push_back(scenario_folder.name);
    return names;
}

/// The folder that a file belongs in, going by its keys; empty if they do not say.
std::string_view folder_by_keys(const fs::path& file, std::size_t& budget) {
    static constexpr auto telltales =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"arena", "scenarios"},
                                                                      {"land", "scenarios"},
                                                                      {"extends", "enemies"},
                                                                      {"model", "enemies"},
                                                                      {"rig", "models"},
                                                                      {"guards", "lands"},
                                                                      {"cost", "purchases"},
                                                                      {"stages", "buildings"},
                                                                      {"player_order", "techniques"}});
    std::error_code ignored;
    if (budget < cost_of_sniffing || fs::file_size(file, ignored) > largest_file_sniffed) {
        return {};
    }
    budget -= cost_of_sniffing;
    const Result<std::string> bytes = document::read_bytes(file);
    document::Findings unheard;
    if (const auto root = bytes ? document::parse("", *bytes, unheard) : std::nullopt) {
        for (const auto& [key, folder] : telltales) {
            if (root->has(key)) {
                return folder;
            }
        }
    }
    return {};
}

/// What lies in a folder that is not read. The paths are from that folder's parent.
struct Buried {
    std::string directory; ///< The shallowest folder that is a data directory.
    std::string file;      ///< The shallowest JSON file, other than a scenario.
};

/// Goes breadth first, and stops when the budget is spent, even if links lead round in a loop.
Buried search_folder(const fs::path& folder, std::size_t& budget) {
    const fs::path parent = folder.parent_path();
    const std::size_t reserve = budget - std::min(budget, most_entries_searched);
    Buried buried;
    std::deque<fs::path> waiting{folder.filename()};
    for (; !waiting.empty() && budget > reserve; waiting.pop_front()) {
        const fs::path inner = waiting.front();
        const auto names = document::entries_of(parent / inner, most_entries);
        for (std::size_t i = 0; names && i < names->size() && budget > reserve; ++i) {
            --budget;
            const std::string& name = (*names)[i];
            if (is_folder(parent / inner / name)) {
                waiting.push_back(inner / name);
            } else if (is_data_name(name)) {
                return {.directory = inner.generic_string()};
            } else if (looks_like_data(name) && data_folder_named(inner.filename().string()) != nullptr) {
                return {.directory = inner.parent_path().generic_string()};
            } else if (looks_like_data(name) && buried.file.empty() &&
                       folder_by_keys(parent / inner / name, budget) != scenario_folder.name) {
                buried.file = (inner / name).generic_string();
            }
        }
    }
    return buried;
}

std::string where_files_go() {
    return fmt::format("a data directory keeps its files in the folders {}", fmt::join(folder_names(), ", "));
}

std::string advice_on_stray_folder(const fs::path& folder, std::size_t& budget) {
    const std::string name = folder.filename().string();
    if (name == scenario_folder.name || name == "schemas") {
        return "";
    }
    const Buried buried = search_folder(folder, budget);
    if (!buried.directory.empty()) {
        return fmt::format(
            "not loaded: the data is a folder too deep; give \"{}\" itself as the directory, or "
            "move what it holds up to here",
            document::excerpt(buried.directory));
    }
    if (const std::vector<std::string_view> names = folder_names();
        !document::likeliest(name, names).empty()) {
        return "not loaded; " + document::suggestion(name, names);
    }
    return buried.file.empty() ? ""
                               : fmt::format("not loaded, though it holds {}; {}",
                                             document::excerpt(buried.file), where_files_go());
}

std::string advice_on_stray_file(const fs::path& file, std::size_t& budget) {
    const std::string name = file.filename().string();
    if (Suffixes{".zip .7z .rar .tar .gz .tgz"}.holds(document::lower_case(suffix_of(name)))) {
        return "not loaded: an archive is not read; unpack it";
    }
    if (!looks_like_data(name)) {
        return "";
    }
    const std::string_view folder = suffix_of(name) == ".tmj" ? "lands" : folder_by_keys(file, budget);
    if (!folder.empty()) {
        // A scenario is run by its path, so it may be anywhere.
        return folder == scenario_folder.name ? "" : fmt::format("not loaded; move it into {}/", folder);
    }
    std::vector<std::string_view> stems(single_files.size());
    std::ranges::transform(single_files, stems.begin(),
                           [](std::string_view single) { return single.substr(0, single.find('.')); });
    const std::string_view meant = document::likeliest(name.substr(0, name.find('.')), stems);
    return meant.empty() ? "not loaded; " + where_files_go()
                         : fmt::format("not loaded; did you mean \"{}.json\"?", meant);
}

} // namespace

bool Suffixes::holds(std::string_view suffix) const {
    return !suffix.empty() && fmt::format("{} ", list).find(fmt::format("{} ", suffix)) != std::string::npos;
}

const DataFolder* data_folder_named(std::string_view name) {
    const std::span<const DataFolder> folders(data_folders);
    const auto found = std::ranges::find(folders, name, &DataFolder::name);
    return found == folders.end() ? nullptr : &*found;
}

bool is_data_name(std::string_view name) {
    return data_folder_named(name) != nullptr || std::ranges::count(single_files, name) > 0;
}

std::string_view suffix_of(std::string_view name) {
    return name.substr(std::min(name.rfind('.'), name.size()));
}

std::string advice_on_stray_in(const DataFolder& folder, const fs::path& entry) {
    const std::string name = entry.filename().string();
    const std::string suffix = document::lower_case(suffix_of(name));
    const auto has_twin = [&](std::string_view other) {
        std::error_code ignored;
        return fs::exists(fs::path(entry).replace_extension(other), ignored);
    };
    if (is_folder(entry)) {
        return fmt::format("not loaded: a folder inside {0}/ is not read; move its files up into {0}/",
                           folder.name);
    }
    if (suffix == ".md" || folder.passed_over.holds(suffix)) {
        return "";
    }
    if (folder.loaded.holds(suffix)) {
        return fmt::format("not loaded: its name must end in {}, in lower case", suffix);
    }
    if (suffix == ".tmx" && folder.loaded.holds(".tmj")) {
        return has_twin(".tmj") || has_twin(".json")
                   ? ""
                   : "not loaded: this is Tiled's XML format; in Tiled choose File > Save As, JSON map files "
                     "(.tmj)";
    }
    if (suffix == ".tmj" || suffix == ".tmx") {
        // The map that comes with the tileset is there to be copied.
        return folder.name == "tiled" && name == "starter.tmj" ? "" : "not loaded: a map goes in lands/";
    }
    if (!folder.loaded.holds(".json")) {
        return "";
    }
    if (looks_like_json(name)) {
        return fmt::format(
            "not loaded: its name ends in {}, which a file manager may hide; rename it to {}.json",
            document::excerpt(suffix_of(name)), document::excerpt(name.substr(0, name.find('.'))));
    }
    return fmt::format("not loaded: only {}/ID.json is", folder.name);
}

std::string advice_on_stray(const fs::path& entry, std::size_t& budget) {
    return is_folder(entry) ? advice_on_stray_folder(entry, budget) : advice_on_stray_file(entry, budget);
}

} // namespace skerry::content
