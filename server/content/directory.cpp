#include "server/content/load.hpp"

#include "server/content/read/folders.hpp"
#include "shared/platform/directories.hpp"
#include "shared/platform/files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace skerry::content {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_strays_examined = 16'384;
constexpr std::chrono::seconds pipe_patience{3};

/// Reads the files of one data directory, and says why it leaves any out.
class DirectoryReader {
public:
    explicit DirectoryReader(fs::path dir) : dir_(std::move(dir)) {}

    document::DataFiles read_all() && {
        const std::vector<std::string> names = entries(dir_, dir_.string());
        if (is_inner_folder(names)) {
            warn(dir_.string(), "nothing here is loaded: this is a folder of a data directory; give the "
                                "directory that holds it");
            return std::move(files_);
        }
        std::size_t budget = most_strays_examined;
        for (const std::string& name : names) {
            if (const DataFolder* folder = data_folder_named(name)) {
                take_folder(*folder);
            } else if (is_data_name(name)) {
                take(name);
            } else {
                warn(document::excerpt(name), advice_on_stray(dir_ / name, budget));
            }
        }
        return std::move(files_);
    }

    document::DataFiles read_only(const DataFolder& folder) && {
        take_folder(folder);
        return std::move(files_);
    }

private:
    void refuse(std::string file, std::string message) {
        files_.problems.push_back({document::Severity::error, {std::move(file), 0}, "", std::move(message)});
    }

    void warn(std::string file, std::string advice) {
        if (!advice.empty()) {
            files_.problems.push_back(
                {document::Severity::warning, {std::move(file), 0}, "", std::move(advice)});
        }
    }

    std::vector<std::string> entries(const fs::path& folder, std::string name) {
        Result<std::vector<std::string>> names = document::entries_of(folder, most_entries);
        if (!names) {
            refuse(std::move(name), names.error().message);
            return {};
        }
        return std::move(*names);
    }

    /// Whether the directory is like `mine/enemies`, given in place of `mine`.
    bool is_inner_folder(const std::vector<std::string>& names) const {
        std::error_code ignored;
        return data_folder_named(fs::canonical(dir_, ignored).filename().string()) != nullptr &&
               !names.empty() && std::ranges::none_of(names, is_data_name);
    }

    void take(const std::string& name) {
        if (bytes_read_ > most_bytes_in_all) {
            return;
        }
        Result<std::string> bytes = document::read_bytes(dir_ / name);
        if (!bytes) {
            refuse(name, bytes.error().message);
            return;
        }
        bytes_read_ += bytes->size();
        if (bytes_read_ > most_bytes_in_all) {
            refuse(name, fmt::format("with this file the directory passes its limit of {} MiB",
                                     most_bytes_in_all >> 20U));
            files_.bytes.clear(); // Part of the data would only be blamed for what the rest defines.
        } else {
            files_.bytes[name] = std::move(*bytes);
        }
    }

    void take_folder(const DataFolder& folder) {
        for (const std::string& entry : entries(dir_ / folder.name, std::string(folder.name))) {
            const std::string name = fmt::format("{}/{}", folder.name, entry);
            if (folder.loaded.holds(suffix_of(entry))) {
                take(name);
            } else {
                warn(document::excerpt(name), advice_on_stray_in(folder, dir_ / name));
            }
        }
    }

    fs::path dir_;
    document::DataFiles files_;
    std::size_t bytes_read_ = 0;
};

} // namespace

document::DataFiles read_directory(const fs::path& dir) {
    return DirectoryReader(dir).read_all();
}

void lay_over(std::map<std::string, std::string>& files, std::map<std::string, std::string> overlay) {
    // A land replaces the one of the same id, whichever of the two formats each is in.
    for (const auto& [name, bytes] : overlay) {
        if (const std::string_view suffix = suffix_of(name); suffix == ".json" || suffix == ".tmj") {
            const std::string stem = name.substr(0, name.size() - suffix.size());
            files.erase(stem + ".json");
            files.erase(stem + ".tmj");
        }
    }
    overlay.merge(files);
    files = std::move(overlay);
}

document::DataFiles read_data(const fs::path& overlay) {
    document::DataFiles files = read_directory(platform::bundled_data_dir());
    if (!overlay.empty()) {
        document::DataFiles own = read_directory(overlay);
        lay_over(files.bytes, std::move(own.bytes));
        files.problems.insert(files.problems.end(), own.problems.begin(), own.problems.end());
    }
    return files;
}

document::DataFiles read_scenario_folder(const fs::path& dir) {
    // The listing is asked, because some systems would also open a folder that differs in its capitals.
    const auto names = document::entries_of(dir, most_entries);
    return names && std::ranges::count(*names, scenario_folder.name) > 0
               ? DirectoryReader(dir).read_only(scenario_folder)
               : document::DataFiles{};
}

Result<std::string> read_named_file(const fs::path& file) {
    if (std::error_code ignored; !fs::is_fifo(file, ignored)) {
        return document::read_bytes(file);
    }
    auto bytes = platform::read_pipe(file, document::max_file_bytes, pipe_patience);
    if (!bytes) {
        return Error{bytes.error() == std::errc::timed_out
                         ? fmt::format("this is a pipe (a FIFO), and it did not end within {} s",
                                       pipe_patience.count())
                         : "this is a pipe (a FIFO) that cannot be read: " + bytes.error().message()};
    }
    if (bytes->empty()) {
        return Error{"this is a pipe (a FIFO), and nothing writes to it"};
    }
    return std::move(*bytes);
}

} // namespace skerry::content
