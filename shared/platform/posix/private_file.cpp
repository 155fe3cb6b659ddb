#include "shared/platform/private_file.hpp"

#include "shared/platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace skerry::platform {
namespace {

Error cannot_write_privately(const std::filesystem::path& file) {
    const std::string cause = std::generic_category().message(errno);
    return {fmt::format("cannot write {}: {}", file.string(), cause)};
}

/// Writes the text to `path`. An error names `file`, which is the name that the user knows.
Result<Done> write_privately(const std::filesystem::path& path, const std::filesystem::path& file,
                             std::string_view text, int flags, bool sync) {
    const Descriptor output(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, S_IRUSR | S_IWUSR));
    bool failed = !output;
    // After a short write, it is the next write that reports the cause.
    while (!text.empty() && !failed) {
        const ssize_t written = ::write(output.get(), text.data(), text.size());
        failed = written < 0 && errno != EINTR;
        text.remove_prefix(std::max<ssize_t>(written, 0));
    }
    if (failed || (sync && ::fsync(output.get()) != 0)) {
        return cannot_write_privately(file);
    }
    return Done{};
}

/// Puts a change of the file's name on the disk, where the file system can.
Result<Done> sync_folder_of(const std::filesystem::path& file) {
    const std::filesystem::path name = file.has_parent_path() ? file.parent_path() : ".";
    const Descriptor folder(::open(name.c_str(), O_RDONLY | O_CLOEXEC));
    if (folder && ::fsync(folder.get()) != 0 && errno != EINVAL) {
        return cannot_write_privately(file);
    }
    return Done{};
}

} // namespace

Result<DraftFile> DraftFile::write(const std::filesystem::path& file, std::string_view text) {
    DraftFile draft(file);
    // The write must not follow a link, because root may be writing in a folder that another user made.
    ::unlink(draft.path_.c_str());
    if (const auto written = write_privately(draft.path_, file, text, O_EXCL, true); !written) {
        return written.error();
    }
    return draft;
}

Result<Done> DraftFile::replace() {
    if (::rename(path_.c_str(), file_.c_str()) == 0) {
        return sync_folder_of(file_);
    }
    if (errno == EBUSY) {
        return Error{fmt::format("cannot replace {}, which is mounted by itself. Mount its folder instead",
                                 file_.string())};
    }
    return cannot_write_privately(file_);
}

Result<Done> DraftFile::add() {
    // Unlike a rename, a link fails if another program was first. Some file systems have only the rename.
    return ::link(path_.c_str(), file_.c_str()) == 0 || errno == EEXIST ? sync_folder_of(file_) : replace();
}

Result<Done> append_privately(const std::filesystem::path& file, std::string_view text) {
    return write_privately(file, file, text, O_APPEND, false);
}

} // namespace skerry::platform
