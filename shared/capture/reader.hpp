#pragma once

#include "shared/capture/capture.hpp"
#include "shared/core/result.hpp"

#include <filesystem>
#include <memory>

namespace skerry::capture {

/// Reads a capture a chunk at a time. The file may hold anything, and every error names it.
class Reader {
public:
    /// Reads the header and the index, which it rebuilds if the file has none.
    static Result<Reader> open(const std::filesystem::path& file);

    Reader(Reader&& other) noexcept;
    Reader& operator=(Reader&& other) noexcept;
    ~Reader();

    const Header& header() const;
    /// The format that the file was written in.
    std::uint32_t version() const;
    const Summary& summary() const;
    /// Whether its writer finished it. If not, it ends with its last whole chunk.
    bool complete() const;

    /// The next record, or nothing at the end. At a damaged chunk it gives the error, until the next `seek`.
    Result<std::optional<Record>> next();
    /// Goes to the last keyframe at or before `time`, or else to the start. The records from there on are for
    /// a fresh viewer: first the keyframe's messages, which all bear its time, then the recorded ones.
    void seek(Time time);

    /// Tests the checksum of every chunk, keyframes and index too, and gives the first fault.
    Result<Done> check();

private:
    struct Parts;
    explicit Reader(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

/// Whether the file begins as a capture does, and ends before its first records. Earlier releases left such
/// files when the disk was full, or when they were killed at once.
bool is_empty_capture(const std::filesystem::path& file);

} // namespace skerry::capture
