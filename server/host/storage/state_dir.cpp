#include "server/host/storage/state_dir.hpp"

#include "server/document/files.hpp"
#include "server/host/telemetry/log.hpp"
#include "shared/platform/output_file.hpp"
#include "shared/platform/process.hpp"

#include <fmt/chrono.h>

#include <fstream>
#include <thread>

namespace skerry::host {
namespace {

Failure unusable(const std::filesystem::path& path, std::error_code error) {
    return cannot_run(fmt::format("cannot use the state directory {}: {}. Give --state-dir a directory that "
                                  "this user can write to, or give user {} this one and all that is in it",
                                  path.string(), error.message(), platform::user_id()));
}

bool is_open_at(const platform::Descriptor& held, const std::filesystem::path& path) {
    return held && FileStamp::of(held.get()).same_file_as(FileStamp::of(path));
}

/// Locks whatever is at the path, unless `held` has it locked already.
std::error_code hold_lock(platform::Descriptor& held, const std::filesystem::path& path,
                          platform::Lock kind) {
    if (is_open_at(held, path)) {
        return {};
    }
    auto locked = platform::lock(path, kind);
    if (!locked) {
        return locked.error();
    }
    held = std::move(*locked);
    return {};
}

} // namespace

Result<StateDir, Failure> StateDir::open(const std::filesystem::path& path) {
    StateDir state(path);
    if (const auto locked = state.lock(); !locked) {
        return locked.error();
    }
    // A lack of permission is reported now, and not when the first haul is banked.
    for (const std::filesystem::path& written : {path, path / "save.db"}) {
        const std::error_code error = platform::check_writable(written);
        if (error && error != std::errc::no_such_file_or_directory) {
            return unusable(path, error);
        }
    }
    return state;
}

Result<Done, Failure> StateDir::keep_locked() {
    if (is_open_at(file_lock_, path_ / "lock")) {
        return Done{};
    }
    // Whoever is removing or moving the directory gets time to finish.
    settled_stamp(path_);
    const bool same_directory = is_open_at(directory_lock_, path_);
    auto locked = lock();
    if (locked) {
        log::warning("{} was removed or replaced while the server ran, and is locked again",
                     (same_directory ? path_ / "lock" : path_).string());
    }
    return locked;
}

Result<Done, Failure> StateDir::lock() {
    std::error_code error;
    if (std::filesystem::create_directories(path_, error)) {
        error = platform::make_private(path_);
    }
    if (error) {
        return unusable(path_, error);
    }
    error = hold_lock(directory_lock_, path_, platform::Lock::folder);
    if (error != std::errc::device_or_resource_busy) {
        error = hold_lock(file_lock_, path_ / "lock", platform::Lock::lock_file);
    }
    if (error == std::errc::device_or_resource_busy) {
        return cannot_run(fmt::format("the state directory {} is in use by another server. Stop that one, or "
                                      "give this one a --state-dir of its own",
                                      path_.string()));
    }
    if (error) {
        return unusable(path_, error);
    }
    return Done{};
}

void give_to_owner_of(const std::filesystem::path& state_dir) {
    const std::optional<std::uint32_t> owner = platform::other_owner_of(state_dir);
    if (!owner) {
        return;
    }
    for (const std::filesystem::path& entry : platform::entries_under(state_dir)) {
        // Files that are not the server's own may be meant to stay root's.
        const std::string top = entry.lexically_relative(state_dir).begin()->string();
        const bool is_the_servers =
            top == "lock" || top == "backups" || top == "worlds" || top.starts_with("save.db");
        if (is_the_servers && !platform::give_to_owner_of(state_dir, entry)) {
            log::warning("cannot give {} to user {}", entry.string(), *owner);
        }
    }
}

bool is_absent(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::symlink_status(file, ignored).type() == std::filesystem::file_type::not_found;
}

std::string read_start_of(const std::filesystem::path& file, std::size_t limit) {
    std::ifstream stream(file, std::ios::binary);
    return document::read_up_to(stream, limit);
}

FileStamp settled_stamp(const std::filesystem::path& file) {
    constexpr std::chrono::milliseconds pause{300};
    constexpr int most_pauses = 20;
    FileStamp stamp = FileStamp::of(file);
    for (int pauses = 0; pauses < most_pauses; ++pauses) {
        std::this_thread::sleep_for(pause);
        if (const FileStamp before = std::exchange(stamp, FileStamp::of(file)); stamp == before) {
            break;
        }
    }
    return stamp;
}

std::filesystem::path unused_dated_name(const std::filesystem::path& prefix, std::string_view suffix) {
    const std::string dated =
        fmt::format("{}-{:%Y%m%d-%H%M%S}", prefix.string(), fmt::gmtime(std::time(nullptr)));
    std::filesystem::path name = dated + std::string(suffix);
    for (int number = 2; FileStamp::of(name).exists(); ++number) {
        name = fmt::format("{}-{}{}", dated, number, suffix);
    }
    return name;
}

std::filesystem::path set_aside(const std::filesystem::path& file) {
    std::filesystem::path name = unused_dated_name(file.string() + ".set-aside", "");
    std::error_code error;
    std::filesystem::rename(file, name, error);
    if (error) {
        name.clear();
    }
    return name;
}

} // namespace skerry::host
