#include "shared/platform/private_file.hpp"

#include "shared/platform/process.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>

// Each system's folder has the functions that make, write and rename the files.

namespace skerry::platform {
namespace {

/// A folder with a draft's name is somebody else's.
void remove_draft(const std::filesystem::path& draft) {
    if (std::error_code ignored; !is_directory(symlink_status(draft, ignored))) {
        std::filesystem::remove(draft, ignored);
    }
}

} // namespace

DraftFile::DraftFile(std::filesystem::path file)
    : file_(std::move(file)), path_(fmt::format("{}.{}.draft", file_.string(), process_id())) {}

DraftFile::DraftFile(DraftFile&& other) noexcept
    : file_(std::move(other.file_)), path_(std::exchange(other.path_, {})) {}

DraftFile::~DraftFile() {
    if (!path_.empty()) {
        remove_draft(path_);
    }
}

void remove_drafts_in(const std::filesystem::path& folder) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error); !error && entry != end(entry);
         entry.increment(error)) {
        const std::string process = entry->path().stem().extension().string();
        if (entry->path().extension() == ".draft" && process.size() > 1 &&
            process.find_first_not_of("0123456789", 1) == std::string::npos) {
            remove_draft(entry->path());
        }
    }
}

Result<Done> replace_privately(const std::filesystem::path& file, std::string_view text) {
    auto draft = DraftFile::write(file, text);
    return draft ? draft->replace() : draft.error();
}

Result<std::string> read_or_make_key_file(const std::filesystem::path& file, std::string_view label,
                                          std::string_view fresh_key) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) {
        auto draft = DraftFile::write(file, fmt::format("{} {}\n", label, fresh_key));
        if (const auto published = draft ? draft->add() : draft.error(); !published) {
            return published.error();
        }
    }
    std::ifstream stream(file);
    if (!stream) {
        const std::string cause = std::generic_category().message(errno);
        return Error{fmt::format("cannot read {}: {}", file.string(), cause)};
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

} // namespace skerry::platform
