#include "server/content/read/library.hpp"

#include "shared/platform/directories.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace skerry::content {
namespace {

namespace fs = std::filesystem;

constexpr auto data_folders = std::to_array<std::string_view>({"enemies", "lands", "models", "techniques"});
constexpr auto single_files =
    std::to_array<std::string_view>({"docking.json", "enemy-ai.json", "enemy-rules.json", "home.json",
                                     "player.json", "statuses.json", "waves.json"});

void complain(DataFiles& files, Severity severity, std::string file, std::string message) {
    files.problems.push_back({severity, {std::move(file), 0}, "", std::move(message)});
}

void take(const fs::path& dir, const std::string& name, DataFiles& files) {
    Result<std::string> bytes = read_bytes(dir / name);
    if (bytes) {
        files.bytes[name] = std::move(*bytes);
    } else {
        complain(files, Severity::error, name, bytes.error().message);
    }
}

std::vector<std::string> entries(const fs::path& dir, DataFiles& files) {
    Result<std::vector<std::string>> names = entries_of(dir);
    if (!names) {
        complain(files, Severity::error, dir.string(), names.error().message);
        return {};
    }
    return *names;
}

void take_folder(const fs::path& dir, const std::string& folder, DataFiles& files) {
    for (const std::string& entry : entries(dir / folder, files)) {
        const std::string name = fmt::format("{}/{}", folder, entry);
        if (entry.ends_with(".json")) {
            take(dir, name, files);
        } else if (!entry.ends_with(".md")) {
            complain(files, Severity::warning, excerpt(name),
                     fmt::format("not loaded: only {}/ID.json is", folder));
        }
    }
}

/// Whether it is one folder too deep, like `mine/enemies` for `mine`.
bool is_data_folder(const fs::path& dir, const std::vector<std::string>& names) {
    std::error_code ignored;
    const auto is_folder = [](const std::string& name) { return std::ranges::count(data_folders, name) > 0; };
    const auto is_single = [](const std::string& name) { return std::ranges::count(single_files, name) > 0; };
    return is_folder(fs::canonical(dir, ignored).filename().string()) &&
           std::ranges::none_of(names, is_folder) && std::ranges::none_of(names, is_single);
}

void take_directory(const fs::path& dir, DataFiles& files) {
    const std::vector<std::string> names = entries(dir, files);
    if (is_data_folder(dir, names)) {
        complain(
            files, Severity::warning, dir.string(),
            "nothing here is loaded: this is a folder of a data directory; give the directory that holds it");
        return;
    }
    bool any_known = false;
    std::string stray;
    for (const std::string& name : names) {
        const std::string_view meant = likeliest(name, name.find('.') == std::string::npos
                                                           ? std::span<const std::string_view>(data_folders)
                                                           : single_files);
        any_known = any_known || meant == name;
        if (meant != name && !meant.empty()) {
            complain(files, Severity::warning, excerpt(name),
                     fmt::format("not loaded; did you mean \"{}\"?", meant));
        } else if (meant != name) {
            stray = name.ends_with(".json") ? name : stray;
        } else if (name.ends_with(".json")) {
            take(dir, name, files);
        } else {
            take_folder(dir, name, files);
        }
    }
    if (!any_known && !stray.empty()) {
        complain(files, Severity::warning, excerpt(stray),
                 fmt::format("not loaded; a data directory keeps its files in the folders {}",
                             fmt::join(data_folders, ", ")));
    }
}

} // namespace

DataFiles read_directory(const fs::path& dir) {
    DataFiles files;
    take_directory(dir, files);
    return files;
}

DataFiles read_data(const fs::path& overlay) {
    DataFiles files = read_directory(platform::bundled_data_dir());
    if (!overlay.empty()) {
        take_directory(overlay, files);
    }
    return files;
}

} // namespace skerry::content
