#include "shared/net/private_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

namespace skerry::net {
namespace {

Error cannot(std::string_view verb, const std::filesystem::path& file, int error_number) {
    return {
        fmt::format("cannot {} {}: {}", verb, file.string(), std::generic_category().message(error_number))};
}

/// Gives 0, or the error number.
int write_privately(const std::filesystem::path& file, std::string_view text, int flags, bool sync) {
    const int descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        return errno;
    }
    int error_number = 0;
    // After a short write, it is the next one that names the cause.
    while (!text.empty() && error_number == 0) {
        const ssize_t written = ::write(descriptor, text.data(), text.size());
        error_number = written < 0 && errno != EINTR ? errno : 0;
        text.remove_prefix(std::max<ssize_t>(written, 0));
    }
    if (error_number == 0 && sync && ::fsync(descriptor) != 0) {
        error_number = errno;
    }
    ::close(descriptor);
    return error_number;
}

/// Puts a change of the file's name on the disk, where the file system can.
Result<Done> sync_folder_of(const std::filesystem::path& file) {
    const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
    int error_number = 0;
    if (const int descriptor = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
        error_number = ::fsync(descriptor) != 0 && errno != EINVAL ? errno : 0;
        ::close(descriptor);
    }
    if (error_number != 0) {
        return cannot("write", file, error_number);
    }
    return Done{};
}

} // namespace

Draft::Draft(std::filesystem::path file)
    : file_(std::move(file)), path_(fmt::format("{}.{}.draft", file_.string(), ::getpid())) {}

Draft::Draft(Draft&& other) noexcept : file_(std::move(other.file_)), path_(std::exchange(other.path_, {})) {}

Draft::~Draft() {
    if (!path_.empty()) {
        ::unlink(path_.c_str());
    }
}

Result<Draft> Draft::write(const std::filesystem::path& file, std::string_view text) {
    Draft draft(file);
    // Never through a link: root may be writing into a folder that another user has prepared.
    ::unlink(draft.path_.c_str());
    if (const int error_number = write_privately(draft.path_, text, O_EXCL, true); error_number != 0) {
        return cannot("write", file, error_number);
    }
    return draft;
}

Result<Done> Draft::replace() {
    if (::rename(path_.c_str(), file_.c_str()) == 0) {
        return sync_folder_of(file_);
    }
    if (errno == EBUSY) {
        return Error{fmt::format("cannot replace {}, which is mounted by itself. Mount its folder instead",
                                 file_.string())};
    }
    return cannot("write", file_, errno);
}

Result<Done> Draft::add() {
    // A link, unlike a rename, loses to whoever was first. Some file systems have only the rename.
    return ::link(path_.c_str(), file_.c_str()) == 0 || errno == EEXIST ? sync_folder_of(file_) : replace();
}

void remove_drafts_in(const std::filesystem::path& folder) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error); !error && entry != end(entry);
         entry.increment(error)) {
        const std::string process = entry->path().stem().extension().string();
        if (entry->path().extension() == ".draft" && process.size() > 1 &&
            process.find_first_not_of("0123456789", 1) == std::string::npos) {
            ::unlink(entry->path().c_str());
        }
    }
}

Result<Done> append_privately(const std::filesystem::path& file, std::string_view text) {
    if (const int error_number = write_privately(file, text, O_APPEND, false); error_number != 0) {
        return cannot("write", file, error_number);
    }
    return Done{};
}

Result<Done> replace_privately(const std::filesystem::path& file, std::string_view text) {
    auto draft = Draft::write(file, text);
    return draft ? draft->replace() : draft.error();
}

Result<std::string> read_or_make_key_file(const std::filesystem::path& file, std::string_view label,
                                          std::string_view fresh_key) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) {
        auto draft = Draft::write(file, fmt::format("{} {}\n", label, fresh_key));
        if (const auto published = draft ? draft->add() : draft.error(); !published) {
            return published.error();
        }
    }
    std::ifstream stream(file);
    if (!stream) {
        return cannot("read", file, errno);
    }
    std::string found_label;
    std::string key;
    stream >> found_label >> key;
    if (found_label != label) {
        return Error{fmt::format("{} is damaged or from a newer release: it does not start with \"{}\"",
                                 file.string(), label)};
    }
    return key;
}

} // namespace skerry::net
