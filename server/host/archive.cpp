#include "server/host/archive.hpp"

#include "shared/capture/reader.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace skerry::host {
namespace {

/// What is left free for the save, which matters more. A small disk keeps a tenth of itself.
constexpr std::uintmax_t spare_disk_bytes = std::uintmax_t{64} << 20U;

std::string automatic_name(const capture::Header& header, std::uint32_t cycle) {
    return fmt::format("auto-{:%Y%m%d-%H%M%S}-{:08x}-{}.skcap",
                       fmt::gmtime(std::chrono::system_clock::to_time_t(header.began)), header.session >> 32U,
                       cycle);
}

/// Only what is named exactly so is ever pruned, so that renaming a capture keeps it.
bool is_automatic_name(std::string_view name) {
    constexpr std::string_view digits = "0123456789";
    constexpr std::string_view pattern = "auto-########-######-xxxxxxxx-#";
    const auto fits = [&](char wanted, char found) {
        const bool digit = digits.find(found) != std::string_view::npos;
        return wanted == 'x' ? digit || (found >= 'a' && found <= 'f')
                             : (wanted == '#' && digit) || wanted == found;
    };
    const std::size_t end = name.find_first_not_of(digits, pattern.size());
    return end != std::string_view::npos && name.substr(end) == ".skcap" &&
           std::ranges::equal(pattern, name.substr(0, pattern.size()), fits);
}

struct Archived {
    std::filesystem::file_time_type written;
    std::filesystem::path file;
    std::uintmax_t size = 0;
};

/// Newest first.
std::vector<Archived> automatic_captures(const std::filesystem::path& dir) {
    std::vector<Archived> captures;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(dir, error); !error && entry != end(entry);
         entry.increment(error)) {
        std::error_code gone;
        if (is_automatic_name(entry->path().filename().string()) &&
            is_regular_file(entry->symlink_status(gone))) {
            const std::uintmax_t size = entry->file_size(gone);
            if (!gone) {
                captures.push_back({entry->last_write_time(gone), entry->path(), size});
            }
        }
    }
    std::ranges::sort(captures, std::greater{},
                      [](const Archived& capture) { return std::tie(capture.written, capture.file); });
    return captures;
}

void remove_empty_captures(const std::filesystem::path& dir) {
    for (const Archived& found : automatic_captures(dir)) {
        if (std::error_code ignored; capture::is_empty_capture(found.file)) {
            std::filesystem::remove(found.file, ignored);
        }
    }
}

} // namespace

Archive::Archive(std::filesystem::path dir, std::uint64_t limit_bytes, Warn warn)
    : dir_(std::move(dir)), limit_bytes_(limit_bytes), warn_(std::move(warn)) {}

void Archive::open(record::Frame first) {
    close();
    capture::Header header = capture::new_header(capture::Kind::server);
    if (!session_) {
        session_ = header.session;
        remove_empty_captures(dir_);
    }
    header.session = *session_;
    file_ = dir_ / automatic_name(header, first.state.docking.cycle);
    tended_at_ = 0;

    std::error_code error;
    std::filesystem::create_directories(dir_, error);
    const Result<Done> room =
        error ? Error{fmt::format("cannot make {}: {}", dir_.string(), error.message())} : make_room(0);
    auto writer = room ? record::FrameWriter::create(file_, header, std::move(first)) : room.error();
    if (writer) {
        writer_.emplace(std::move(*writer));
    } else {
        complain(writer.error().message);
    }
}

void Archive::write(record::Frame frame) {
    if (writer_) {
        writer_->write(std::move(frame));
        tend();
    }
}

void Archive::flush() {
    if (writer_) {
        writer_->file().flush();
        tend();
    }
}

void Archive::close_with(const record::Step& last) {
    if (writer_) {
        writer_->write_step(last);
        warned_ = warned_ && writer_->file().failure();
        close();
    }
}

void Archive::close() {
    if (!writer_) {
        return;
    }
    if (const Result<Done> finished = writer_->file().finish(); !finished) {
        complain(finished.error().message);
    }
    prune(writer_->file().bytes_written());
    writer_.reset();
}

void Archive::complain(const std::string& cause) {
    if (!warned_.exchange(true)) {
        warn_(cause + "; play goes on, and recording is tried again with each docking");
    }
}

void Archive::tend() {
    const capture::Writer& file = writer_->file();
    if (file.failure()) {
        close();
    } else if (std::exchange(tended_at_, file.bytes_written()) != file.bytes_written()) {
        // Writes to a file that has lost its name still succeed, and are lost.
        if (std::error_code gone; std::filesystem::file_size(file_, gone) != file.bytes_written()) {
            complain(file_.string() + " was removed or replaced while it was being written");
            writer_.reset();
        } else if (const Result<Done> room = make_room(file.bytes_written()); !room) {
            complain(room.error().message);
            close();
        }
    }
}

Result<Done> Archive::make_room(std::uint64_t written) const {
    prune(written);
    // An arena never departs, and its one capture should not push out every other.
    if (written > limit_bytes_ / 2) {
        return Error{fmt::format("{} ends here, at half of --capture-limit", file_.string())};
    }
    std::error_code error;
    const std::filesystem::space_info disk = std::filesystem::space(dir_, error);
    if (!error && disk.available < std::min(spare_disk_bytes, disk.capacity / 10)) {
        return Error{fmt::format("the disk that holds {} is too full for captures", dir_.string())};
    }
    return Done{};
}

void Archive::prune(std::uint64_t written) const {
    const std::vector<Archived> captures = automatic_captures(dir_);
    // The clock may have been set back. The latest capture must still stand as the newest, or it would go
    // first.
    if (std::error_code ignored; !captures.empty() && captures.front().file != file_) {
        std::filesystem::last_write_time(file_, captures.front().written + std::chrono::seconds(2), ignored);
    }
    std::uint64_t total = written;
    for (const Archived& capture : captures) {
        total += capture.file == file_ ? 0 : capture.size;
        if (total > limit_bytes_ && capture.file != file_) {
            std::error_code ignored;
            std::filesystem::remove(capture.file, ignored);
        }
    }
}

} // namespace skerry::host
