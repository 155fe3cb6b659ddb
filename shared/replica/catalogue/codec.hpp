#pragma once

#include "shared/replica/messages/messages.hpp"

namespace skerry::replica {

Bytes encode(const world::Catalogue& catalogue);
/// Every index in a decoded catalogue is in range, and every figure is safe to compute with.
Result<world::Catalogue> decode_catalogue(ByteView bytes);

/// Cuts a catalogue into messages, which are the same for every client. Send them reliably and in order,
/// after the welcome and again whenever the epoch changes.
std::vector<Bytes> catalogue_messages(const world::Catalogue& catalogue);
/// The same, for a client that takes zstd.
std::vector<Bytes> compressed_catalogue_messages(const world::Catalogue& catalogue);
/// The same two, from a catalogue that is already encoded.
std::vector<Bytes> plain_pieces_of(ByteView plain);
/// Given `previous`, the pieces are a patch, which is only for a client whose last catalogue that was.
std::vector<Bytes> compressed_pieces_of(ByteView plain, ByteView previous = {});

/// Puts a catalogue together again from the messages that carried it.
class CatalogueAssembler {
public:
    /// Gives the catalogue when `piece` is its last, and nothing before then.
    Result<std::optional<world::Catalogue>> add(const CataloguePiece& piece);
    /// Gives the encoding of the latest whole catalogue, until one that is not a patch on it begins.
    ByteView latest() const { return latest_; }

private:
    Result<Bytes> unpacked(ByteView frame, std::size_t plain_size) const;

    Bytes latest_;
    Bytes bytes_;
    std::uint32_t total_ = 0;
};

} // namespace skerry::replica
