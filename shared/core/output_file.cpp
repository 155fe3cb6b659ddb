#include "shared/core/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <string>

namespace skerry::core {
namespace {

namespace fs = std::filesystem;

Error cannot_write(const fs::path& file, int error_number) {
    return {"cannot write " + file.string() + ": " + std::generic_category().message(error_number)};
}

Error already_exists(const fs::path& file) {
    return {file.string() + " already exists: choose another name, or give --force to replace it"};
}

bool is_read_through(const fs::path& file, const fs::path& input) {
    std::error_code error;
    if (!fs::is_directory(input, error)) {
        return same_file(file, input);
    }
    if (!fs::exists(file, error)) {
        return false;
    }
    fs::recursive_directory_iterator entry(input, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
        if (std::error_code ignored; fs::equivalent(file, entry->path(), ignored)) {
            return true;
        }
    }
    return false;
}

/// With `/dev/stdout > FILE`, the shell has just made the file for this output.
bool is_empty_standard_output(const fs::path& file) {
    std::error_code ignored;
    return fs::equivalent(file, "/dev/stdout", ignored) && fs::is_empty(file, ignored);
}

/// Gives 0, or the error number.
int create_exclusively(const fs::path& file, fs::perms permissions) {
    const int descriptor =
        ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, static_cast<mode_t>(permissions));
    if (descriptor < 0) {
        return errno;
    }
    ::close(descriptor);
    return 0;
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
    struct stat first{};
    struct stat second{};
    return (::stat(one.c_str(), &first) == 0 && ::stat(other.c_str(), &second) == 0 &&
            first.st_dev == second.st_dev && first.st_ino == second.st_ino) ||
           (!resolved(one).empty() && resolved(one) == resolved(other));
}

Result<Done> check_output(const fs::path& file, const OutputRules& rules) {
    std::error_code ignored;
    const fs::file_status target = fs::status(file, ignored);
    if (fs::is_directory(target)) {
        return cannot_write(file, EISDIR);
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
        return already_exists(file);
    }
    return Done{};
}

Result<Done> claim_output(const fs::path& file, const OutputRules& rules, fs::perms permissions) {
    if (const auto allowed = check_output(file, rules); !allowed) {
        return allowed.error();
    }
    const int error_number = create_exclusively(file, permissions);
    if (error_number == EEXIST) {
        // Another program may have made it since the first check.
        return check_output(file, rules);
    }
    if (error_number != 0) {
        return cannot_write(file, error_number);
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
        const Error error = cannot_write(file, errno);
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
        const int error_number = create_exclusively(candidate, permissions);
        if (error_number == 0) {
            return candidate;
        }
        if (error_number != EEXIST) {
            return cannot_write(candidate, error_number);
        }
        candidate.replace_filename(file.stem().string() + "-" + std::to_string(number) +
                                   file.extension().string());
    }
}

} // namespace skerry::core
