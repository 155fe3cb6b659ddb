#pragma once

#include "shared/replica/packed/baseline_store.hpp"
#include "shared/replica/packed/block.hpp"
#include "shared/replica/packed/list.hpp"
#include "shared/replica/packed/update_unpacker.hpp"

#include <functional>
#include <memory>
#include <tuple>

namespace skerry::replica::packed {

/// Unpacks one epoch's pages, and remembers them as baselines.
class Unpacker {
public:
    explicit Unpacker(const world::Catalogue& catalogue);

    std::uint32_t epoch() const { return epoch_; }

    enum class Outcome : std::uint8_t {
        whole,
        partial, ///< A parcel's baselines are missing, so that parcel and the rest count as lost.
        damaged, ///< The bytes make no sense.
    };

    /// Turns the page's packed bytes into plain items, as yet unchecked. Appends to `parcels` the parts by
    /// which to acknowledge its updates.
    Outcome unpack(Page& page, std::vector<Part>& parcels);
    /// Calls `on_whole` for each part that the page completes.
    void remember(const Page& page, const std::function<void(Part)>& on_whole);
    /// Calls `take` with pages that between them hold all that is remembered.
    void recall(const std::function<void(const Page&)>& take) const;

private:
    bool unpack_parcel(BitReader& bits, Part part, Baselines baselines, Page& page);
    bool unpack_block(BitReader& bits, std::uint32_t index, Baselines baselines, Page& page);
    template <typename Item>
    bool unpack_span(BitReader& bits, const List<Item>& list, Baselines baselines, Page& page);
    void move_on_to(Ticks tick);

    template <typename Item>
    BaselineStore<Item>& store_of(const List<Item>& /*list*/) {
        return std::get<BaselineStore<Item>>(lists_);
    }
    template <typename Item>
    const BaselineStore<Item>& store_of(const List<Item>& /*list*/) const {
        return std::get<BaselineStore<Item>>(lists_);
    }

    std::uint32_t epoch_;
    ClipLengths clips_;
    Ticks newest_;
    std::tuple<BaselineStore<Player>, BaselineStore<Telegraph>, BaselineStore<Projectile>,
               BaselineStore<Drop>>
        lists_{{0, greatest_key}, {0, greatest_key}, {0, greatest_key}, {0, greatest_key}};
    /// By index, up to the last that has lately been sent whole. Those that have not are null.
    std::vector<std::unique_ptr<BaselineStore<Enemy>>> blocks_;
    UpdateUnpacker updates_;
};

} // namespace skerry::replica::packed
