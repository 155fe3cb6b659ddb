#include "server/host/storage/capture_store.hpp"

#include "shared/capture/reader.hpp"
#include "shared/platform/files.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace skerry::host {
namespace {

/// This much is left free for the save, which matters more. On a small disk it is a tenth of the disk.
constexpr std::uintmax_t spare_disk_bytes = std::uintmax_t{64} << 20U;
constexpr std::size_t sequels_kept = 2;

std::string automatic_name(const capture::Header& header, std::uint32_t cycle) {
    return fmt::format("auto-{:%Y%m%d-%H%M%S}-{:08x}-{}.skcap",
                       fmt::gmtime(std::chrono::system_clock::to_time_t(header.began)), header.session >> 32U,
                       cycle);
}

/// Only files with exactly such a name are pruned, so that renaming a capture keeps it.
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

struct StoredCapture {
    std::filesystem::file_time_type written;
    std::filesystem::path file;
    std::uintmax_t size = 0;
};

/// Lists the automatic captures, newest first.
std::vector<StoredCapture> automatic_captures(const std::filesystem::path& dir) {
    std::vector<StoredCapture> captures;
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
                      [](const StoredCapture& capture) { return std::tie(capture.written, capture.file); });
    return captures;
}

void remove_empty_captures(const std::filesystem::path& dir) {
    for (const StoredCapture& found : automatic_captures(dir)) {
        if (std::error_code ignored; capture::is_empty_capture(found.file)) {
            std::filesystem::remove(found.file, ignored);
        }
    }
}

} // namespace

CaptureStore::CaptureStore(std::filesystem::path dir, std::uint64_t limit_bytes, Warn warn)
    : dir_(std::move(dir)), limit_bytes_(limit_bytes), warn_(std::move(warn)) {}

void CaptureStore::open(record::Frame first) {
    close();
    sequels_.clear();
    began_ = {};
    const Result<capture::Header> header = prepare_file(first.docking.cycle);
    take_writer(header ? record::FrameWriter::create(file_, *header, std::move(first)) : header.error());
}

Result<capture::Header> CaptureStore::prepare_file(std::uint32_t cycle) {
    capture::Header header = capture::new_header(capture::Kind::server);
    if (!session_) {
        session_ = header.session;
        remove_empty_captures(dir_);
    }
    header.session = *session_;
    // The files of one docking differ in name only by their second.
    began_ = header.began = std::max(header.began, began_ + std::chrono::seconds(1));
    file_ = dir_ / automatic_name(header, cycle);
    checked_at_ = 0;

    std::error_code error;
    std::filesystem::create_directories(dir_, error);
    const Result<Done> room =
        error ? Error{fmt::format("cannot make {}: {}", dir_.string(), error.message())} : make_room(0);
    return room ? Result<capture::Header>(std::move(header)) : room.error();
}

void CaptureStore::take_writer(Result<record::FrameWriter> writer) {
    if (writer) {
        writer_.emplace(std::move(*writer));
    } else {
        writer_.reset();
        complain(writer.error().message);
    }
}

void CaptureStore::write(record::Frame frame) {
    if (writer_ && frame.packed && frame.packed->key && is_full()) {
        begin_sequel(std::move(frame));
    } else if (writer_) {
        writer_->write(std::move(frame));
        check_after_write();
    }
}

// An arena never departs, and should not push out every other capture. So a docking keeps its beginning,
// which is all that can be simulated again, and its latest play, in three quarters of the limit.
bool CaptureStore::is_full() const {
    return checked_at_ > (sequels_.empty() ? limit_bytes_ / 2 : limit_bytes_ / 8);
}

void CaptureStore::begin_sequel(record::Frame first) {
    writer_->write_step(first.step);
    if (!writer_->file().finish()) {
        complain(writer_->file().failure()->message);
        writer_.reset();
        return;
    }
    if (sequels_.empty()) {
        warn_(fmt::format(
            "{} ends here, at half of --capture-limit; the docking goes on in smaller captures, of "
            "which the newest {} are kept",
            file_.string(), sequels_kept));
    } else if (std::error_code ignored; sequels_.size() == sequels_kept) {
        std::filesystem::remove(sequels_.front(), ignored);
        sequels_.erase(sequels_.begin());
    }
    const Result<capture::Header> header = prepare_file(first.docking.cycle);
    sequels_.push_back(file_);
    take_writer(header ? writer_->sequel(file_, *header, std::move(first)) : header.error());
}

void CaptureStore::flush() {
    if (writer_) {
        writer_->file().flush();
        check_after_write();
    }
}

void CaptureStore::close_with(const record::Step& last, std::uint32_t complaints_then) {
    if (writer_) {
        writer_->write_step(last);
        // A slow disk may finish this docking after a later one has failed, which is no sign of recovery.
        if (!writer_->file().failure()) {
            complaints_.compare_exchange_strong(complaints_then, 0);
        }
        close();
    }
}

void CaptureStore::close() {
    if (!writer_) {
        return;
    }
    if (const Result<Done> finished = writer_->file().finish(); !finished) {
        complain(finished.error().message);
    }
    prune(writer_->file().bytes_written());
    writer_.reset();
}

void CaptureStore::complain(const std::string& cause) {
    if (complaints_++ == 0) {
        warn_(cause + "; play goes on, and recording is tried again with each docking");
    }
}

void CaptureStore::check_after_write() {
    const capture::Writer& file = writer_->file();
    if (file.failure()) {
        close();
    } else if (std::exchange(checked_at_, file.bytes_written()) != file.bytes_written()) {
        // Writes to a file that has lost its name still succeed, and are lost.
        if (std::cmp_not_equal(platform::FileStamp::of(file_).size, file.bytes_written())) {
            complain(file_.string() + " was removed or replaced while it was being written");
            writer_.reset();
        } else if (const Result<Done> room = make_room(file.bytes_written()); !room) {
            complain(room.error().message);
            close();
        }
    }
}

Result<Done> CaptureStore::make_room(std::uint64_t written) const {
    prune(written);
    std::error_code error;
    const std::filesystem::space_info disk = std::filesystem::space(dir_, error);
    if (!error && disk.available < std::min(spare_disk_bytes, disk.capacity / 10)) {
        return Error{fmt::format("the disk that holds {} is too full for captures", dir_.string())};
    }
    return Done{};
}

void CaptureStore::prune(std::uint64_t written) const {
    const std::vector<StoredCapture> captures = automatic_captures(dir_);
    // If the clock was set back, the current capture must still be the newest, or it would be pruned first.
    if (std::error_code ignored; !captures.empty() && captures.front().file != file_) {
        std::filesystem::last_write_time(file_, captures.front().written + std::chrono::seconds(2), ignored);
    }
    std::uint64_t total = written;
    for (const StoredCapture& capture : captures) {
        total += capture.file == file_ ? 0 : capture.size;
        if (total > limit_bytes_ && capture.file != file_) {
            std::error_code ignored;
            std::filesystem::remove(capture.file, ignored);
        }
    }
}

} // namespace skerry::host
