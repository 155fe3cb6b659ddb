#pragma once

#include "shared/replica/packed/far.hpp"
#include "shared/replica/packed/near.hpp"

#include <map>

namespace skerry::replica::packed {

/// Unpacks one epoch's near and far parcels, and remembers what later ones build on.
class UpdateUnpacker {
public:
    /// Appends to the page's updates, and to `held` the part by which to acknowledge the parcel. Gives false
    /// if what the parcel builds on is missing.
    bool unpack(BitReader& bits, Part part, const ClipLengths& clips, Page& page, std::vector<Part>& held);
    void forget_before(Ticks tick);
    /// Calls `take(tick, packed)` with the packed bytes of primers that between them hold all that is
    /// remembered.
    void recall(const std::function<void(Ticks, Bytes)>& take) const;

private:
    using Key = std::pair<Ticks, std::uint32_t>; ///< A parcel's tick and ordinal.

    bool unpack_near(BitReader& bits, Key key, const ClipLengths& clips, Page& page);
    bool unpack_remembered(BitReader& bits, Key key);
    bool has_room_for(std::size_t entries) const;

    std::map<Key, std::vector<NearEntry>> parcels_;
    std::size_t entry_count_ = 0; ///< In all the parcels.
    Ticks oldest_;
    std::vector<Occupants> occupants_; ///< By block.
};

} // namespace skerry::replica::packed
