#include "shared/replica/catalogue/codec.hpp"

#include <zstd.h>

#include <algorithm>
#include <utility>

namespace skerry::replica {
namespace {

constexpr std::size_t piece_bytes = 8192;

std::vector<Bytes> in_pieces(ByteView whole, std::size_t plain_size) {
    std::vector<Bytes> messages;
    for (std::size_t offset = 0; offset < whole.size(); offset += piece_bytes) {
        const ByteView piece = whole.subspan(offset, std::min(piece_bytes, whole.size() - offset));
        messages.push_back(encode(CataloguePiece{static_cast<std::uint32_t>(offset),
                                                 static_cast<std::uint32_t>(whole.size()),
                                                 {piece.begin(), piece.end()},
                                                 static_cast<std::uint32_t>(plain_size)}));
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
    return in_pieces(plain, 0);
}

std::vector<Bytes> compressed_pieces_of(ByteView plain) {
    constexpr int level = 6; // A land docks on the tick's thread, so this must take only a few milliseconds.
    Bytes frame(ZSTD_compressBound(plain.size()));
    const std::size_t size = ZSTD_compress(frame.data(), frame.size(), plain.data(), plain.size(), level);
    SKERRY_ASSERT(ZSTD_isError(size) == 0);
    return in_pieces(ByteView(frame).first(size), plain.size());
}

Result<std::optional<world::Catalogue>> CatalogueAssembler::add(const CataloguePiece& piece) {
    if (piece.offset == 0) {
        bytes_.clear();
        total_ = piece.total;
    }
    if (piece.offset != bytes_.size() || piece.total != total_) {
        return Error{"bad catalogue: its pieces are out of order"};
    }
    bytes_.insert(bytes_.end(), piece.bytes.begin(), piece.bytes.end());
    if (bytes_.size() < total_) {
        return std::optional<world::Catalogue>{};
    }
    Bytes whole = std::exchange(bytes_, {});
    if (piece.plain_size != 0) {
        const Bytes frame = std::exchange(whole, Bytes(piece.plain_size));
        if (ZSTD_decompress(whole.data(), whole.size(), frame.data(), frame.size()) != whole.size()) {
            return Error{"bad catalogue: it does not unpack to the size that it gives"};
        }
    }
    auto catalogue = decode_catalogue(whole);
    if (!catalogue) {
        return catalogue.error();
    }
    return std::optional(std::move(*catalogue));
}

} // namespace skerry::replica
