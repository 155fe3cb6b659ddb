#include "shared/capture/staged_file.hpp"

#include "shared/platform/system.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <random>
#include <utility>

namespace skerry::capture {

StagedFile::StagedFile(const std::filesystem::path& file, platform::OutputRules rules)
    : file_(file), rules_(std::move(rules)) {
    if (const Result<Done> allowed = platform::check_output(file, rules_); !allowed) {
        failure_ = allowed.error();
        return;
    }
    std::error_code error;
    if (std::filesystem::is_other(file, error)) {
        stream_.open(file, std::ios::binary);
        published_ = true;
        note_any_failure();
        return;
    }
    target_ = std::filesystem::weakly_canonical(file, error);
    if (error || !target_.has_filename()) {
        fail(error ? error.message() : "it is not the name of a file");
    } else if (const auto trial = open_draft()) {
        stream_.close();
        std::filesystem::remove(*trial, error);
    }
}

void StagedFile::append(ByteView bytes) {
    if (failure_) {
        return;
    }
    size_ += bytes.size();
    if (published_) {
        write(bytes);
    } else {
        waiting_.insert(waiting_.end(), bytes.begin(), bytes.end());
    }
}

void StagedFile::publish() {
    const auto draft = published_ || failure_ ? std::nullopt : open_draft();
    if (!draft) {
        return;
    }
    write(std::exchange(waiting_, {}));
    if constexpr (!platform::can_move_open_files) {
        stream_.close();
    }
    if (!failure_) {
        name_draft(*draft);
    }
    published_ = !failure_;
    std::error_code ignored;
    std::filesystem::remove(*draft, ignored);
    if (published_ && !stream_.is_open()) {
        stream_.open(target_, std::ios::binary | std::ios::app);
        note_any_failure();
    }
}

void StagedFile::close() {
    publish();
    stream_.close();
    note_any_failure();
}

std::optional<std::filesystem::path> StagedFile::open_draft() {
    std::random_device entropy;
    const std::filesystem::path draft =
        target_.parent_path() /
        fmt::format(".skerry-{:016x}.part", std::uniform_int_distribution<std::uint64_t>()(entropy));
    stream_.open(draft, std::ios::binary);
    note_any_failure();
    return failure_ ? std::nullopt : std::optional(draft);
}

// Making a hard link never replaces a file, so it needs no check. Renaming is the fallback, for replacing a
// file and for disks that have no hard links.
void StagedFile::name_draft(const std::filesystem::path& draft) {
    std::error_code error;
    std::filesystem::create_hard_link(draft, target_, error);
    if (!error) {
        return;
    }
    if (const Result<Done> allowed = platform::check_output(file_, rules_); !allowed) {
        failure_ = allowed.error();
        return;
    }
    std::filesystem::rename(draft, target_, error);
    if (error) {
        fail(error.message());
    }
}

void StagedFile::write(ByteView bytes) {
    stream_.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush();
    note_any_failure();
}

void StagedFile::note_any_failure() {
    if (!stream_) {
        fail(std::generic_category().message(errno));
    }
}

void StagedFile::fail(std::string_view cause) {
    if (!failure_) {
        failure_ = {fmt::format("cannot write {}: {}", file_.string(), cause)};
    }
}

} // namespace skerry::capture
