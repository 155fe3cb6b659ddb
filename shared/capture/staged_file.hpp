#pragma once

#include "shared/capture/capture.hpp"
#include "shared/platform/output_file.hpp"

#include <fstream>

namespace skerry::capture {

/// A file whose bytes wait in memory until it is published, and which then appears with all of them at once.
/// So neither a full disk nor a kill leaves it empty, or destroys the file that it was to replace. After its
/// first failure it writes nothing more.
class StagedFile {
public:
    /// Fails at once if the rules forbid the file or its folder cannot be written to. A pipe or a device is
    /// published at once.
    StagedFile(const std::filesystem::path& file, platform::OutputRules rules);

    /// Once the file is published, the bytes reach the operating system before this returns.
    void append(ByteView bytes);
    void publish();
    /// Publishes the file if that is still to do, and closes it.
    void close();
    /// Only the first failure is kept.
    void fail(std::string_view cause);

    bool published() const { return published_; }
    /// Gives how many bytes have been appended.
    std::uint64_t size() const { return size_; }
    /// The error names the file and the cause.
    const std::optional<Error>& failure() const { return failure_; }

private:
    /// Opens a new, hidden file beside the output.
    std::optional<std::filesystem::path> open_draft();
    void name_draft(const std::filesystem::path& draft);
    void write(ByteView bytes);
    void note_any_failure();

    std::filesystem::path file_;
    std::filesystem::path target_; ///< Where the name leads, through any links.
    platform::OutputRules rules_;
    std::ofstream stream_;
    Bytes waiting_;
    std::uint64_t size_ = 0;
    bool published_ = false;
    std::optional<Error> failure_;
};

} // namespace skerry::capture
