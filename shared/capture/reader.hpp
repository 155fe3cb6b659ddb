#pragma once

#include "shared/capture/capture.hpp"
#include "shared/core/errors.hpp"

#include <filesystem>
#include <memory>

namespace skerry::capture {

/// Reads a capture a chunk at a time. The file is untrusted, and every error names it.
class Reader {
public:
    /// Reads the header and the index, which it rebuilds if the file has none.
    static Result<Reader> open(const std::filesystem::path& file);

    Reader(Reader&& other) noexcept;
    Reader& operator=(Reader&& other) noexcept;
    ~Reader();

    const Header& header() const;
    /// Gives the version of the format that the file was written in.
    std::uint32_t version() const;
    const Summary& summary() const;
    /// Says whether the writer finished the file. If not, the capture ends with its last whole chunk.
    bool complete() const;

    /// Gives the next record, or nothing at the end. At a damaged chunk it gives an error until a `seek`.
    Result<std::optional<Record>> next();
    /// Goes to the last keyframe at or before `time`, or else to the start. The records from there on are for
    /// a fresh viewer: first the keyframe's messages, which all bear its time, then the recorded ones.
    void seek(Time time);

    /// Tests the checksum of every chunk that begins within `most_bytes`, keyframes and index too, and gives
    /// the first fault.
    Result<Done> check(std::uint64_t most_bytes = UINT64_MAX);

private:
    struct Impl;
    explicit Reader(std::unique_ptr<Impl> impl);

    std::unique_ptr<Impl> impl_;
};

/// Says whether the file begins as a capture does but ends before its first records. Earlier releases left
/// such files when the disk was full, or when they were killed at once.
bool is_empty_capture(const std::filesystem::path& file);

} // namespace skerry::capture
