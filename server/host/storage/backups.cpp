#include "server/host/storage/backups.hpp"

#include "server/host/telemetry/log.hpp"
#include "shared/platform/private_file.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

namespace skerry::host {
namespace {

/// Only files with exactly such a name are pruned, so that renaming a backup keeps it.
bool is_daily_name(std::string_view name) {
    constexpr std::string_view prefix = "daily-";
    constexpr std::size_t date_end = prefix.size() + 8;
    return name.starts_with(prefix) && name.find_first_not_of("0123456789", prefix.size()) == date_end &&
           name.substr(date_end) == ".db";
}

/// Lists the daily backups, newest first.
std::vector<std::filesystem::path> daily_backups(const std::filesystem::path& dir) {
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(dir, error); !error && entry != end(entry);
         entry.increment(error)) {
        if (is_daily_name(entry->path().filename().string())) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files, std::greater{});
    return files;
}

bool file_holds(const std::filesystem::path& file, const Save& save) {
    return read_start_of(file, save.bytes().size()) == save.bytes();
}

} // namespace

Result<std::filesystem::path> Backups::keep(const Save& save, std::string_view occasion) const {
    std::filesystem::path file = unused_dated_name(dir_ / occasion, ".db");
    if (const auto written = write(file, save); !written) {
        return written.error();
    }
    return file;
}

Result<Done> Backups::update(const Save& save) {
    const FileStamp found = FileStamp::of(latest_file());
    if (latest_ && latest_->stamp != found) {
        log::warning("{} was removed or replaced while the server ran, and is written again",
                     latest_file().string());
        latest_.reset();
    }
    if (!latest_ || latest_->progress != save.progress()) {
        if (!file_holds(latest_file(), save)) {
            if (auto written = write(latest_file(), save); !written) {
                return written;
            }
        }
        latest_ = {FileStamp::of(latest_file()), save.progress()};
        day_.clear();
    }
    return keep_daily(save);
}

void Backups::drop_latest() {
    std::error_code ignored;
    std::filesystem::remove(latest_file(), ignored);
    latest_.reset();
}

Result<Done> Backups::keep_daily(const Save& save) {
    const std::string today = fmt::format("daily-{:%Y%m%d}.db", fmt::gmtime(std::time(nullptr)));
    if (today == day_) {
        return Done{};
    }
    const std::vector<std::filesystem::path> older = daily_backups(dir_);
    if (!FileStamp::of(dir_ / today).exists() && (older.empty() || !file_holds(older.front(), save))) {
        if (auto written = write(dir_ / today, save); !written) {
            return written;
        }
        for (std::size_t i = daily_count - 1; i < older.size(); ++i) {
            std::error_code ignored;
            std::filesystem::remove(older[i], ignored);
        }
    }
    day_ = today;
    return Done{};
}

Result<Done> Backups::write(const std::filesystem::path& file, const Save& save) const {
    std::error_code error;
    std::filesystem::create_directory(dir_, error);
    if (error) {
        return Error{fmt::format("cannot make {}: {}", dir_.string(), error.message())};
    }
    return platform::replace_privately(file, save.bytes());
}

} // namespace skerry::host
