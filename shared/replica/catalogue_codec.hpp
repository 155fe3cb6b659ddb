#pragma once

#include "shared/replica/messages.hpp"

namespace skerry::replica {

Bytes encode(const world::Catalogue& catalogue);
/// Every index in a decoded catalogue is in range, and every figure is safe to compute with.
Result<world::Catalogue> decode_catalogue(ByteView bytes);

/// The messages that carry a catalogue: to be sent reliably and in order, after the welcome and again
/// whenever the epoch changes. They are the same for every client.
std::vector<Bytes> catalogue_messages(const world::Catalogue& catalogue);

/// Puts the pieces together again.
class CatalogueAssembler {
public:
    /// Gives the catalogue with its last piece.
    Result<std::optional<world::Catalogue>> add(const CataloguePiece& piece);

private:
    Bytes bytes_;
    std::uint32_t total_ = 0;
};

} // namespace skerry::replica
