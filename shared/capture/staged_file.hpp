#pragma once

#include "shared/capture/capture.hpp"
#include "shared/core/output_file.hpp"

#include <fstream>

namespace skerry::capture {

/// An output whose bytes wait in memory until it is published, and which then appears with all of them at
/// once. So neither a full disk nor a kill leaves it empty, or costs the file that it was to replace. After
/// its first failure it writes nothing more.
class StagedFile {
public:
    /// Fails at once if the rules forbid the file or its folder takes none. A pipe or a device is published
    /// at once.
    StagedFile(const std::filesystem::path& file, core::OutputRules rules);

    /// Once it is published, the bytes reach the operating system before this returns.
    void append(ByteView bytes);
    void publish();
    /// Publishes it too.
    void close();
    /// Only the first counts.
    void fail(std::string_view cause);

    bool published() const { return published_; }
    /// Of all that has been appended.
    std::uint64_t size() const { return size_; }
    /// Names the file and the cause.
    const std::optional<Error>& failure() const { return failure_; }

private:
    /// Opens a new, hidden file beside the output.
    std::optional<std::filesystem::path> open_draft();
    void name_draft(const std::filesystem::path& draft);
    void write(ByteView bytes);
    void note_any_failure();

    std::filesystem::path file_;
    std::filesystem::path target_; ///< Where the name leads, through any links.
    core::OutputRules rules_;
    std::ofstream stream_;
    Bytes waiting_;
    std::uint64_t size_ = 0;
    bool published_ = false;
    std::optional<Error> failure_;
};

} // namespace skerry::capture
