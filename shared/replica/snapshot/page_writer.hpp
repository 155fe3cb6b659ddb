#pragma once

#include "shared/replica/snapshot/history.hpp"
#include "shared/replica/snapshot/page_codec.hpp"

namespace skerry::replica {

/// Writes one tick for one client, and starts a new page wherever the next item might not fit.
class PageWriter {
public:
    /// Pages are numbered from `first_number`, or not at all if that is 0.
    PageWriter(const State& state, std::uint32_t applied_input, std::uint32_t first_number = 0,
               bool thinned = false);

    void add_docking();
    void add_props_and_rooms();

    /// Writes the items of a list that have keys from `first` to `last`.
    template <typename Item>
    void add_plain(std::span<const Item> items, std::uint32_t first, std::uint32_t last);
    template <typename Item>
    void add_plain(const std::vector<Item>& items) {
        add_plain<Item>(items, 0, std::numeric_limits<std::uint32_t>::max());
    }
    /// Writes one player, in a span that says nothing about the other seats.
    void add_plain(const Player& player) { add_plain(std::span(&player, 1), key_of(player), key_of(player)); }
    void add_plain(std::span<const NumberedEvent> events);
    void add_plain(std::uint32_t block, std::span<const Enemy> enemies);

    /// Events are packed against the telegraphs on their page, so pass `telegraphs` along with that part.
    void add_packed(packed::Part part, const SnapshotHistory::Packing& packing,
                    std::span<const Telegraph> telegraphs = {});
    void add_packed(std::span<const NumberedEvent> events);

    /// Packs one player, in a span that says nothing about the other seats.
    void add_packed(const Player& player, Ticks age, std::span<const Player> baseline);

    /// Starts a new page unless `least` bytes are left, and gives how many a parcel of updates may take.
    std::size_t room_for_updates(std::size_t least);
    /// A page may have only one parcel of each kind, so it ends if `more` follow.
    void add_updates(packed::Part part, ByteView parcel, bool more);

    /// Gives how many more bytes of items fit in a tick's budget, after the headers of the pages that they
    /// need.
    std::size_t room_within(std::size_t budget) const;
    void turn_page();
    std::vector<Bytes> finish();

private:
    std::size_t room() const;
    void make_room(std::size_t bytes);
    void add_parcel(packed::Part part, packed::Baselines baselines, ByteView parcel);
    bool continues_bundle(packed::Part part, packed::Baselines baselines) const;
    template <typename Item, typename Add>
    void add_slices(std::span<const Item> items, std::size_t bytes_each, Add add);
    template <typename Value>
    void add_run(const std::vector<Value>& values, Offset<proto::Run>& part);

    const State* state_;
    Page header_; ///< The numbers and flags of the page being written.
    Builder builder_{2 * net::max_unsequenced_message};
    PageParts parts_;
    packed::BundleHeader bundle_;           ///< The page's last bundle.
    std::size_t bundle_at_ = 0;             ///< Where in the packed bytes it starts.
    std::span<const Telegraph> telegraphs_; ///< The telegraphs packed on this page.
    std::vector<Bytes> pages_;
    std::size_t spent_ = 0; ///< On the finished pages, and the headers of those after them.
};

} // namespace skerry::replica
