#pragma once

#include "shared/capture/capture.hpp"
#include "shared/core/errors.hpp"

#include <array>
#include <string_view>

// The bytes of a file, all numbers little-endian:
//
//   file     "SKCAP\r\n\x1a" | version u32 | chunk...
//   chunk    tag[4] | stored size u32 | plain size u32 | stamp u64 | CRC-32 of the stored bytes | CRC-32 of
//            the head so far | one zstd frame of the stored size
//   record   kind u8 | microseconds since the record before, or since the stamp, u32 | size u32 | bytes

namespace skerry::capture {

constexpr std::string_view magic = "SKCAP\r\n\x1a";
constexpr std::size_t preamble_bytes = magic.size() + 4;
constexpr std::size_t head_bytes = 28;
/// A chunk that claims more bytes, stored or plain, is refused before anything is allocated for it.
constexpr std::size_t max_chunk_bytes = std::size_t{64} << 20U;
/// The latest time is over a century, and yet far from overflowing a sum.
constexpr Time max_time{std::int64_t{1} << 52U};

using Tag = std::array<char, 4>;

/// A chunk with any other tag is skipped. Every chunk's stamp is a time, except that of `done`.
namespace tags {
constexpr Tag header{'H', 'E', 'A', 'D'};    ///< A Header. The first chunk.
constexpr Tag records{'R', 'E', 'C', 'S'};   ///< The stream itself.
constexpr Tag catalogue{'C', 'A', 'T', 'A'}; ///< Records that begin each keyframe until the next such chunk.
constexpr Tag keyframe{'K', 'E', 'Y', 'F'};  ///< The rest of a keyframe's records.
constexpr Tag index{'I', 'N', 'D', 'X'};     ///< An Index.
constexpr Tag done{'D', 'O', 'N', 'E'};      ///< A head alone, whose stamp is where the index begins.
} // namespace tags

struct ChunkHead {
    Tag tag{};
    std::uint32_t stored_size = 0;
    std::uint32_t plain_size = 0;
    std::uint64_t stamp = 0;
    std::uint32_t checksum = 0;

    Time time() const { return Time{static_cast<std::int64_t>(stamp)}; }
};

Bytes preamble();
/// Checks the start of a file, and gives the version of its format.
Result<std::uint32_t> read_preamble(ByteView bytes);

Bytes encode(const ChunkHead& head);
/// Decodes `head_bytes` bytes, and checks that the sizes and the stamp are within their limits.
Result<ChunkHead> decode_head(ByteView bytes);

/// Makes a whole chunk, which is a head followed by the compressed bytes.
Bytes pack(Tag tag, Time time, ByteView plain);
Result<Done> check_sum(const ChunkHead& head, ByteView stored);
Result<Bytes> unpack(const ChunkHead& head, ByteView stored);

/// `gap` is the time since the record before, and less than an hour.
void append_record(Bytes& plain, RecordKind kind, Time gap, ByteView bytes);
/// Takes the first record off `plain`. `before` is the time of the one before it.
Result<Record> take_record(ByteView& plain, Time before);

} // namespace skerry::capture
