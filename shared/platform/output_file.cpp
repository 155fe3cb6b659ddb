#include "shared/platform/output_file.hpp"

#include "shared/core/ids.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/process.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace skerry::platform {
namespace {

namespace fs = std::filesystem;

Error cannot_write(const fs::path& file, std::error_code error) {
    return {"cannot write " + file.string() + ": " + error.message()};
}

bool is_read_through(const fs::path& file, const fs::path& input) {
    std::error_code ignored;
    if (!fs::is_directory(input, ignored)) {
        return same_file(file, input);
    }
    return fs::exists(file, ignored) && std::ranges::any_of(entries_under(input), [&](const fs::path& entry) {
               return fs::equivalent(file, entry, ignored);
           });
}

/// With `/dev/stdout > FILE`, the shell has just made the file for this output.
bool is_empty_standard_output(const fs::path& file) {
    std::error_code ignored;
    return fs::equivalent(file, standard_output_path, ignored) && fs::is_empty(file, ignored);
}

} // namespace

bool same_file(const fs::path& one, const fs::path& other) {
    if (one.empty() || other.empty()) {
        return false;
    }
    std::error_code ignored;
    const auto resolved = [&](const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
    };
    // The standard library will not compare pipes.
    const FileStamp stamp = FileStamp::of(one);
    return (stamp.exists() && stamp.same_file_as(FileStamp::of(other))) ||
           (!resolved(one).empty() && resolved(one) == resolved(other));
}

bool is_reserved_in(const fs::path& folder, const fs::path& file) {
    constexpr auto names =
        core::names("identity", "settings.json", "save.db", "save.db-wal", "save.db-shm", "save.db-journal",
                    "secret", "admissions", "server-key", "lock", "admin.sock", "backups/latest.db");
    const auto is_in = [&](const fs::path& place) {
        return std::ranges::any_of(names,
                                   [&](std::string_view name) { return same_file(file, place / name); });
    };
    if (folder.empty()) {
        return false;
    }
    std::error_code error;
    for (fs::directory_iterator world(folder / "worlds", error); !error && world != fs::end(world);
         world.increment(error)) {
        if (is_in(world->path())) {
            return true;
        }
    }
    return is_in(folder);
}

std::vector<fs::path> entries_under(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
        entries.push_back(entry->path());
    }
    return entries;
}

Result<Done> check_output(const fs::path& file, const OutputRules& rules) {
    std::error_code ignored;
    const fs::file_status target = fs::status(file, ignored);
    if (fs::is_directory(target)) {
        return cannot_write(file, std::make_error_code(std::errc::is_a_directory));
    }
    if (fs::is_fifo(target) || fs::is_character_file(target) || fs::is_socket(target)) {
        return Done{};
    }
    for (const fs::path& input : rules.inputs) {
        if (is_read_through(file, input)) {
            return Error{"will not write " + file.string() +
                         ": that would replace this program's own input, " + input.string()};
        }
    }
    if (!rules.force && fs::exists(fs::symlink_status(file, ignored)) && !is_empty_standard_output(file)) {
        return Error{file.string() + " already exists: choose another name, or give --force to replace it"};
    }
    return Done{};
}

Result<Done> claim_output(const fs::path& file, const OutputRules& rules, fs::perms permissions) {
    if (const auto allowed = check_output(file, rules); !allowed) {
        return allowed.error();
    }
    const std::error_code error = create_new(file, permissions);
    if (error == std::errc::file_exists) {
        // Another program may have made the file since the first check.
        return check_output(file, rules);
    }
    if (error) {
        return cannot_write(file, error);
    }
    return Done{};
}

Result<Done> write_output(const fs::path& file, std::string_view bytes, const OutputRules& rules) {
    std::error_code ignored;
    const bool is_new = !fs::exists(fs::symlink_status(file, ignored));
    if (const auto claimed = claim_output(file, rules); !claimed) {
        return claimed.error();
    }
    std::ofstream stream(file, std::ios::binary);
    stream << bytes;
    stream.close();
    if (!stream) {
        const Error error = cannot_write(file, {errno, std::generic_category()});
        if (is_new) {
            fs::remove(file, ignored);
        }
        return error;
    }
    return Done{};
}

Result<fs::path> claim_numbered_output(const fs::path& file, fs::perms permissions) {
    fs::path candidate = file;
    for (int number = 2;; ++number) {
        const std::error_code error = create_new(candidate, permissions);
        if (!error) {
            return candidate;
        }
        if (error != std::errc::file_exists) {
            return cannot_write(candidate, error);
        }
        candidate.replace_filename(file.stem().string() + "-" + std::to_string(number) +
                                   file.extension().string());
    }
}

} // namespace skerry::platform
