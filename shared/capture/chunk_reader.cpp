#include "shared/capture/chunk_reader.hpp"

#include <fmt/core.h>

#include <cerrno>

namespace skerry::capture {

Result<ChunkReader> ChunkReader::open(const std::filesystem::path& file) {
    ChunkReader source;
    source.name_ = file.string();
    std::error_code failure;
    source.size_ = std::filesystem::file_size(file, failure);
    if (failure) {
        return source.error(failure.message());
    }
    source.stream_.open(file, std::ios::binary);
    if (!source.stream_) {
        return source.error(std::generic_category().message(errno));
    }
    const Result<std::uint32_t> version = read_preamble(source.read(0, preamble_bytes));
    if (!version) {
        return source.error(version.error().message);
    }
    source.version_ = *version;
    return source;
}

Bytes ChunkReader::read(std::uint64_t at, std::size_t count) {
    Bytes bytes(at < size_ ? std::min<std::uint64_t>(count, size_ - at) : 0);
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(std::min(at, size_)));
    stream_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(stream_.gcount()));
    return bytes;
}

Result<std::optional<Chunk>> ChunkReader::chunk_at(std::uint64_t at) {
    const Bytes bytes = read(at, head_bytes);
    if (bytes.size() < head_bytes) {
        return std::optional<Chunk>();
    }
    const Result<ChunkHead> head = decode_head(bytes);
    if (!head) {
        return damage(at, head.error());
    }
    const Chunk chunk{at, *head};
    return chunk.end() <= size_ ? std::optional(chunk) : std::nullopt;
}

Result<Done> ChunkReader::check(const Chunk& chunk) {
    const Result<Done> sound = check_sum(chunk.head, read(chunk.at + head_bytes, chunk.head.stored_size));
    return sound ? sound : damage(chunk.at, sound.error());
}

Result<Bytes> ChunkReader::plain(const Chunk& chunk) {
    Result<Bytes> bytes = unpack(chunk.head, read(chunk.at + head_bytes, chunk.head.stored_size));
    if (!bytes) {
        return damage(chunk.at, bytes.error());
    }
    return bytes;
}

Result<Bytes> ChunkReader::plain_at(std::uint64_t at, Tag tag) {
    const auto chunk = chunk_at(at);
    if (!chunk) {
        return chunk.error();
    }
    if (!*chunk) {
        return error(
            fmt::format("it is cut off within the chunk at byte {}, which it cannot do without", at));
    }
    return (*chunk)->head.tag == tag ? plain(**chunk) : damage(at, {"it is of the wrong kind"});
}

Error ChunkReader::error(std::string_view cause) const {
    return {fmt::format("cannot read {}: {}", name_, cause)};
}

Error ChunkReader::damage(std::uint64_t at, const Error& cause) const {
    return {fmt::format("{} is damaged in the chunk at byte {}: {}", name_, at, cause.message)};
}

} // namespace skerry::capture
