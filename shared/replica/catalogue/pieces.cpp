#include "shared/replica/catalogue/codec.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace skerry::replica {
namespace {

constexpr std::size_t piece_bytes = 8192;

std::vector<Bytes> in_pieces(ByteView whole, std::size_t plain_size, bool is_patch) {
    std::vector<Bytes> messages;
    for (std::size_t offset = 0; offset < whole.size(); offset += piece_bytes) {
        const ByteView piece = whole.subspan(offset, std::min(piece_bytes, whole.size() - offset));
        messages.push_back(encode(CataloguePiece{static_cast<std::uint32_t>(offset),
                                                 static_cast<std::uint32_t>(whole.size()),
                                                 {piece.begin(), piece.end()},
                                                 static_cast<std::uint32_t>(plain_size),
                                                 is_patch}));
    }
    return messages;
}

} // namespace

std::vector<Bytes> catalogue_messages(const world::Catalogue& catalogue) {
    return plain_pieces_of(encode(catalogue));
}

std::vector<Bytes> compressed_catalogue_messages(const world::Catalogue& catalogue) {
    return compressed_pieces_of(encode(catalogue));
}

std::vector<Bytes> plain_pieces_of(ByteView plain) {
    return in_pieces(plain, 0, false);
}

std::vector<Bytes> compressed_pieces_of(ByteView plain, ByteView previous) {
    constexpr int level = 6; // A land docks on the tick's thread, so this must take only a few milliseconds.
    const bool is_patch = !previous.empty();
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd{ZSTD_createCCtx(), ZSTD_freeCCtx};
    ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_compressionLevel, level);
    // Each match of a patch is a whole catalogue back, which with sprite sheets is beyond the usual window.
    ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_enableLongDistanceMatching, is_patch ? 1 : 0);
    // A packet recording may lack a catalogue, and a patch on the one before that could unpack without fault.
    ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_checksumFlag, is_patch ? 1 : 0);
    ZSTD_CCtx_refPrefix(zstd.get(), previous.data(), previous.size());
    Bytes frame(ZSTD_compressBound(plain.size()));
    const std::size_t size =
        ZSTD_compress2(zstd.get(), frame.data(), frame.size(), plain.data(), plain.size());
    SKERRY_ASSERT(ZSTD_isError(size) == 0);
    return in_pieces(ByteView(frame).first(size), plain.size(), is_patch);
}

Result<std::optional<world::Catalogue>> CatalogueAssembler::add(const CataloguePiece& piece) {
    if (piece.offset == 0) {
        bytes_.clear();
        total_ = piece.total;
        if (!piece.is_patch) {
            latest_ = Bytes();
        }
    }
    if (piece.offset != bytes_.size() || piece.total != total_) {
        return Error{"bad catalogue: its pieces are out of order"};
    }
    if (piece.is_patch && latest_.empty()) {
        return Error{"bad catalogue: it is a patch on one that never came"};
    }
    bytes_.insert(bytes_.end(), piece.bytes.begin(), piece.bytes.end());
    if (bytes_.size() < total_) {
        return std::optional<world::Catalogue>{};
    }
    Bytes stored = std::exchange(bytes_, {});
    Result<Bytes> whole =
        piece.plain_size != 0 ? unpacked(stored, piece.plain_size) : Result<Bytes>(std::move(stored));
    auto catalogue = whole ? decode_catalogue(*whole) : whole.error();
    if (!catalogue) {
        return catalogue.error();
    }
    latest_ = std::move(*whole);
    return std::optional(std::move(*catalogue));
}

Result<Bytes> CatalogueAssembler::unpacked(ByteView frame, std::size_t plain_size) const {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> zstd{ZSTD_createDCtx(), ZSTD_freeDCtx};
    ZSTD_DCtx_refPrefix(zstd.get(), latest_.data(), latest_.size());
    Bytes plain(plain_size);
    if (ZSTD_decompressDCtx(zstd.get(), plain.data(), plain.size(), frame.data(), frame.size()) !=
        plain_size) {
        return Error{latest_.empty() ? "bad catalogue: it does not unpack to the size that it gives"
                                     : "bad catalogue: it is a patch that does not fit the one before it"};
    }
    return plain;
}

} // namespace skerry::replica
