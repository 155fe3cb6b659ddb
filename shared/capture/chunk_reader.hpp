#pragma once

#include "shared/capture/chunk.hpp"

#include <filesystem>
#include <fstream>

// A capture file is a sequence of chunks. Every error from this header names the file.

namespace skerry::capture {

struct Chunk {
    std::uint64_t at = 0;
    ChunkHead head;

    std::uint64_t end() const { return at + head_bytes + head.stored_size; }
};

/// Reads a file's chunks. If the file is still growing, it reads what was there when it was opened.
class ChunkReader {
public:
    static Result<ChunkReader> open(const std::filesystem::path& file);

    std::uint32_t version() const { return version_; }
    std::uint64_t size() const { return size_; }

    /// Gives the chunk that begins at that offset, or nothing if the file ends before the chunk does.
    Result<std::optional<Chunk>> chunk_at(std::uint64_t at);
    Result<Done> check(const Chunk& chunk);
    Result<Bytes> plain(const Chunk& chunk);
    /// Decompresses the chunk at that offset, which must exist and have that tag.
    Result<Bytes> plain_at(std::uint64_t at, Tag tag);

    Error error(std::string_view cause) const;
    Error damage(std::uint64_t at, const Error& cause) const;

private:
    ChunkReader() = default;
    Bytes read(std::uint64_t at, std::size_t count);

    std::string name_;
    std::ifstream stream_;
    std::uint64_t size_ = 0;
    std::uint32_t version_ = 0;
};

} // namespace skerry::capture
