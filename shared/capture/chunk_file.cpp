#include "shared/capture/chunk_file.hpp"

#include <fmt/core.h>

#include <cerrno>

namespace skerry::capture {
namespace {

std::string last_system_error() {
    return std::generic_category().message(errno);
}

} // namespace

ChunkSink::ChunkSink(const std::filesystem::path& file, core::OutputRules rules)
    : file_(file, std::move(rules)) {
    file_.append(preamble());
}

std::uint64_t ChunkSink::write(Tag tag, Time time, ByteView plain) {
    const std::uint64_t at = file_.size();
    // The margin is for bytes that grow when they are compressed.
    if (plain.size() > max_chunk_bytes - max_chunk_bytes / 64) {
        file_.fail(fmt::format("{} bytes are too many for a chunk", plain.size()));
    }
    if (!file_.failure()) {
        file_.append(pack(tag, time, plain));
    }
    return at;
}

void ChunkSink::close(std::uint64_t index_at) {
    file_.append(encode(ChunkHead{.tag = tags::done, .stamp = index_at}));
    file_.close();
}

Result<ChunkSource> ChunkSource::open(const std::filesystem::path& file) {
    ChunkSource source;
    source.name_ = file.string();
    std::error_code failure;
    source.size_ = std::filesystem::file_size(file, failure);
    if (failure) {
        return source.error(failure.message());
    }
    source.stream_.open(file, std::ios::binary);
    if (!source.stream_) {
        return source.error(last_system_error());
    }
    const Result<std::uint32_t> version = read_preamble(source.read(0, preamble_bytes));
    if (!version) {
        return source.error(version.error().message);
    }
    source.version_ = *version;
    return source;
}

Bytes ChunkSource::read(std::uint64_t at, std::size_t count) {
    Bytes bytes(at < size_ ? std::min<std::uint64_t>(count, size_ - at) : 0);
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(std::min(at, size_)));
    stream_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(stream_.gcount()));
    return bytes;
}

Result<std::optional<Chunk>> ChunkSource::chunk_at(std::uint64_t at) {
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

Result<Done> ChunkSource::check(const Chunk& chunk) {
    const Result<Done> sound = check_sum(chunk.head, read(chunk.at + head_bytes, chunk.head.stored_size));
    return sound ? sound : damage(chunk.at, sound.error());
}

Result<Bytes> ChunkSource::plain(const Chunk& chunk) {
    Result<Bytes> bytes = unpack(chunk.head, read(chunk.at + head_bytes, chunk.head.stored_size));
    if (!bytes) {
        return damage(chunk.at, bytes.error());
    }
    return bytes;
}

Result<Bytes> ChunkSource::plain_at(std::uint64_t at, Tag tag) {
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

Error ChunkSource::error(std::string_view cause) const {
    return {fmt::format("cannot read {}: {}", name_, cause)};
}

Error ChunkSource::damage(std::uint64_t at, const Error& cause) const {
    return {fmt::format("{} is damaged in the chunk at byte {}: {}", name_, at, cause.message)};
}

} // namespace skerry::capture
