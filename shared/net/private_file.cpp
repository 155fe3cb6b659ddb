#include "shared/net/private_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace skerry::net {
namespace {

Error cannot(std::string_view verb, const std::filesystem::path& file, int error_number) {
    return {
        fmt::format("cannot {} {}: {}", verb, file.string(), std::generic_category().message(error_number))};
}

/// Gives 0, or the error number.
int write_privately(const std::filesystem::path& file, std::string_view text, int flags) {
    const int descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        return errno;
    }
    errno = ENOSPC; // What a short write means, though it does not say so.
    const bool whole = ::write(descriptor, text.data(), text.size()) == std::ssize(text);
    const int error_number = whole ? 0 : errno;
    ::close(descriptor);
    return error_number;
}

std::filesystem::path draft_of(const std::filesystem::path& file) {
    return fmt::format("{}.{}.draft", file.string(), ::getpid());
}

/// Never through a link: root may be writing into a folder that another user has prepared.
int write_draft(const std::filesystem::path& draft, std::string_view text) {
    ::unlink(draft.c_str());
    return write_privately(draft, text, O_EXCL | O_SYNC);
}

/// Puts a change of the file's name on the disk, where the file system can.
void sync_folder_of(const std::filesystem::path& file) {
    const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
    if (const int descriptor = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
        ::fsync(descriptor);
        ::close(descriptor);
    }
}

Result<Done> publish(const std::filesystem::path& file, std::string_view text) {
    const std::filesystem::path draft = draft_of(file);
    int error_number = write_draft(draft, text);
    // A link, unlike a rename, loses to whoever was first. Some file systems have only the rename.
    if (error_number == 0 && ::link(draft.c_str(), file.c_str()) != 0 && errno != EEXIST &&
        ::rename(draft.c_str(), file.c_str()) != 0) {
        error_number = errno;
    }
    ::unlink(draft.c_str());
    if (error_number != 0) {
        return cannot("write", file, error_number);
    }
    return Done{};
}

} // namespace

Result<Done> append_privately(const std::filesystem::path& file, std::string_view text) {
    if (const int error_number = write_privately(file, text, O_APPEND); error_number != 0) {
        return cannot("write", file, error_number);
    }
    return Done{};
}

Result<Done> replace_privately(const std::filesystem::path& file, std::string_view text) {
    const std::filesystem::path draft = draft_of(file);
    int error_number = write_draft(draft, text);
    if (error_number == 0 && ::rename(draft.c_str(), file.c_str()) != 0) {
        error_number = errno;
    }
    if (error_number != 0) {
        ::unlink(draft.c_str());
        return cannot("write", file, error_number);
    }
    sync_folder_of(file);
    return Done{};
}

Result<std::string> read_or_make_key_file(const std::filesystem::path& file, std::string_view label,
                                          std::string_view fresh_key) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) {
        if (const auto published = publish(file, fmt::format("{} {}\n", label, fresh_key)); !published) {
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
