#include "shared/capture/ticks/sections.hpp"

#include "shared/capture/chunk.hpp"

#include <zstd.h>

namespace skerry::capture::ticks {
namespace {

/// A shorter section is left to its chunk's compression, which can find it again in the ticks before.
constexpr std::size_t shortest_compressed = 512;

} // namespace

struct SectionWriter::Context {
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd{ZSTD_createCCtx(), ZSTD_freeCCtx};
    Bytes frame;
};

// Residuals are noise, in which a short match costs more than coding its bytes would. With long matches and a
// tiny table, zstd finds little but runs, and spends its time on Huffman coding.
SectionWriter::SectionWriter() : context_(std::make_shared<Context>()) {
    ZSTD_CCtx_setParameter(context_->zstd.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context_->zstd.get(), ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(context_->zstd.get(), ZSTD_c_hashLog, 6);
}

void SectionWriter::add(Bytes& record, ByteView plain) {
    ByteView stored = plain;
    if (plain.size() >= shortest_compressed) {
        Bytes& frame = context_->frame;
        frame.resize(std::max(frame.size(), ZSTD_compressBound(plain.size())));
        const std::size_t size =
            ZSTD_compress2(context_->zstd.get(), frame.data(), frame.size(), plain.data(), plain.size());
        SKERRY_ASSERT(ZSTD_isError(size) == 0);
        stored = size < plain.size() ? ByteView(frame).first(size) : plain;
    }
    put_number(record, 2 * stored.size() + (stored.size() < plain.size() ? 1 : 0));
    record.insert(record.end(), stored.begin(), stored.end());
}

struct SectionReader::Context {
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> zstd{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

SectionReader::SectionReader() : context_(std::make_shared<Context>()) {}

ByteView SectionReader::next(Numbers& record) {
    const std::uint64_t head = record.next();
    const ByteView stored = record.take(head / 2);
    if (head % 2 == 0) {
        return stored;
    }
    std::size_t room = max_chunk_bytes;
    for (const Bytes& earlier : unpacked_) {
        room -= earlier.size();
    }
    // The codes for an unknown size and for an error are both greater than any limit.
    if (const auto size = ZSTD_getFrameContentSize(stored.data(), stored.size()); size <= room) {
        Bytes& plain = unpacked_.emplace_back(size);
        if (ZSTD_decompressDCtx(context_->zstd.get(), plain.data(), size, stored.data(), stored.size()) ==
            size) {
            return plain;
        }
    }
    record.refuse();
    return {};
}

} // namespace skerry::capture::ticks
