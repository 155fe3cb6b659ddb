#pragma once

#include "shared/capture/chunk.hpp"
#include "shared/capture/staged_file.hpp"

#include <filesystem>
#include <fstream>

// A file as a row of chunks. Every error names the file.

namespace skerry::capture {

/// After its first failure it writes nothing more.
class ChunkSink {
public:
    ChunkSink(const std::filesystem::path& file, core::OutputRules rules);

    /// Gives where the chunk begins.
    std::uint64_t write(Tag tag, Time time, ByteView plain);
    /// Makes the file appear. From then on each chunk reaches the operating system as it is written.
    void publish() { file_.publish(); }
    /// Ends the file with the chunk that leads to its index.
    void close(std::uint64_t index_at);

    const StagedFile& file() const { return file_; }

private:
    StagedFile file_;
};

struct Chunk {
    std::uint64_t at = 0;
    ChunkHead head;

    std::uint64_t end() const { return at + head_bytes + head.stored_size; }
};

/// Of a file that is still growing, it reads what was there when it was opened.
class ChunkSource {
public:
    static Result<ChunkSource> open(const std::filesystem::path& file);

    std::uint32_t version() const { return version_; }
    std::uint64_t size() const { return size_; }

    /// The chunk that begins there; nothing if the file ends before the chunk does.
    Result<std::optional<Chunk>> chunk_at(std::uint64_t at);
    Result<Done> check(const Chunk& chunk);
    Result<Bytes> plain(const Chunk& chunk);
    /// Of a chunk that must be there, with that tag.
    Result<Bytes> plain_at(std::uint64_t at, Tag tag);

    Error error(std::string_view cause) const;
    Error damage(std::uint64_t at, const Error& cause) const;

private:
    ChunkSource() = default;
    Bytes read(std::uint64_t at, std::size_t count);

    std::string name_;
    std::ifstream stream_;
    std::uint64_t size_ = 0;
    std::uint32_t version_ = 0;
};

} // namespace skerry::capture
