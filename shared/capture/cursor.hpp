#pragma once

#include "shared/capture/chunk_file.hpp"
#include "shared/capture/codec.hpp"

namespace skerry::capture {

/// A place among a file's records. It gives every kind, known or not.
class Cursor {
public:
    /// At the start.
    explicit Cursor(ChunkSource& source) : source_(&source) {}
    Cursor(ChunkSource& source, const Keyframe& keyframe);

    /// Nothing at the end. Once it has given an error it gives nothing else.
    Result<std::optional<Record>> next();

private:
    /// Gives whether there was another chunk.
    Result<bool> load();
    Result<bool> load_from_stream();
    Result<bool> hold(std::uint64_t at, Result<Bytes> plain);

    ChunkSource* source_;
    std::vector<std::pair<std::uint64_t, Tag>> keyframe_chunks_; ///< Those still to read, the first last.
    std::uint64_t next_chunk_ = preamble_bytes;

    std::uint64_t chunk_at_ = 0;
    Bytes plain_;
    std::size_t taken_ = 0;
    Time time_{};
};

} // namespace skerry::capture
