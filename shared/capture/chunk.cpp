#include "shared/capture/chunk.hpp"

#include <boost/crc.hpp>
#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>

namespace skerry::capture {
namespace {

constexpr int compression_level = 3;
constexpr std::size_t record_head_bytes = 9;

template <typename Number>
void put(Bytes& bytes, Number number) {
    for (std::size_t i = 0; i < sizeof number; ++i) {
        bytes.push_back(static_cast<std::uint8_t>(number >> (8 * i)));
    }
}

/// Takes a number off the front.
template <typename Number>
Number take(ByteView& bytes) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < sizeof(Number); ++i) {
        number |= std::uint64_t{bytes[i]} << (8 * i);
    }
    bytes = bytes.subspan(sizeof(Number));
    return static_cast<Number>(number);
}

std::uint32_t crc_of(ByteView bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

} // namespace

Bytes preamble() {
    Bytes bytes(magic.begin(), magic.end());
    put(bytes, format_version);
    return bytes;
}

Result<std::uint32_t> read_preamble(ByteView bytes) {
    if (bytes.size() < preamble_bytes) {
        return Error{"it is too short to be a capture"};
    }
    ByteView rest = bytes.subspan(magic.size());
    const auto version = take<std::uint32_t>(rest);
    if (!std::equal(magic.begin(), magic.end(), bytes.begin()) || version == 0) {
        return Error{"it is not a Skerry capture"};
    }
    if (version > format_version) {
        return Error{fmt::format("it is in capture format {}, and this release reads up to format {}",
                                 version, format_version)};
    }
    return version;
}

Bytes encode(const ChunkHead& head) {
    Bytes bytes(head.tag.begin(), head.tag.end());
    put(bytes, head.stored_size);
    put(bytes, head.plain_size);
    put(bytes, head.stamp);
    put(bytes, head.checksum);
    put(bytes, crc_of(bytes));
    return bytes;
}

Result<ChunkHead> decode_head(ByteView bytes) {
    ChunkHead head;
    std::copy_n(bytes.begin(), head.tag.size(), head.tag.begin());
    ByteView rest = bytes.subspan(head.tag.size());
    head.stored_size = take<std::uint32_t>(rest);
    head.plain_size = take<std::uint32_t>(rest);
    head.stamp = take<std::uint64_t>(rest);
    head.checksum = take<std::uint32_t>(rest);
    if (take<std::uint32_t>(rest) != crc_of(bytes.first(head_bytes - sizeof(std::uint32_t)))) {
        return Error{"its head fails its checksum"};
    }
    if (const std::size_t size = std::max(head.stored_size, head.plain_size); size > max_chunk_bytes) {
        return Error{fmt::format("it claims {} bytes, and the most is {}", size, max_chunk_bytes)};
    }
    if (head.stamp > static_cast<std::uint64_t>(max_time.count())) {
        return Error{"its time is out of range"};
    }
    return head;
}

Bytes pack(Tag tag, Time time, ByteView plain) {
    Bytes chunk(head_bytes + ZSTD_compressBound(plain.size()));
    const std::size_t size = ZSTD_compress(chunk.data() + head_bytes, chunk.size() - head_bytes, plain.data(),
                                           plain.size(), compression_level);
    SKERRY_ASSERT(ZSTD_isError(size) == 0);
    chunk.resize(head_bytes + size);
    const ChunkHead head{tag, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(plain.size()),
                         static_cast<std::uint64_t>(time.count()),
                         crc_of(ByteView(chunk).subspan(head_bytes))};
    std::ranges::copy(encode(head), chunk.begin());
    return chunk;
}

Result<Done> check_sum(const ChunkHead& head, ByteView stored) {
    return crc_of(stored) == head.checksum ? Result<Done>(Done{}) : Error{"it fails its checksum"};
}

Result<Bytes> unpack(const ChunkHead& head, ByteView stored) {
    if (const Result<Done> sound = check_sum(head, stored); !sound) {
        return sound.error();
    }
    Bytes plain(head.plain_size);
    if (ZSTD_decompress(plain.data(), plain.size(), stored.data(), stored.size()) != plain.size()) {
        return Error{"it does not decompress to the size that it claims"};
    }
    return plain;
}

void append_record(Bytes& plain, RecordKind kind, Time gap, ByteView bytes) {
    put(plain, static_cast<std::uint8_t>(kind));
    put(plain, static_cast<std::uint32_t>(gap.count()));
    put(plain, static_cast<std::uint32_t>(bytes.size()));
    plain.insert(plain.end(), bytes.begin(), bytes.end());
}

Result<Record> take_record(ByteView& plain, Time before) {
    const Error overrun{"a record runs past its end"};
    if (plain.size() < record_head_bytes) {
        return overrun;
    }
    Record record{.kind = RecordKind{take<std::uint8_t>(plain)}};
    record.time = before + Time{take<std::uint32_t>(plain)};
    const auto size = take<std::uint32_t>(plain);
    if (size > plain.size()) {
        return overrun;
    }
    record.bytes.assign(plain.begin(), plain.begin() + size);
    plain = plain.subspan(size);
    return record;
}

} // namespace skerry::capture
