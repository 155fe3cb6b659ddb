#pragma once

#include "shared/replica/messages.hpp"
#include "shared/replica/packed/clip_lengths.hpp"
#include "shared/replica/packed/parts.hpp"

namespace skerry::replica {

/// The last two seconds of one epoch's state, shared by every client's sender. It packs each part of the
/// newest tick once for all the clients that have the same baselines.
class SnapshotHistory {
public:
    /// One part, packed against some baselines.
    struct Packing {
        struct Parcel {
            std::size_t bytes = 0;
            std::size_t items = 0;
        };

        packed::Baselines baselines;
        std::vector<Parcel> parcels; ///< A block is always one.
        Bytes bytes;                 ///< Of each parcel in turn.
    };

    /// Forgets every tick, and begins that catalogue's epoch.
    void begin(const world::Catalogue& catalogue);
    /// Call it on every tick, before the senders.
    void record(const State& state);

    const State& newest() const { return at({}).state; }
    const State& before(Ticks age) const { return at(age).state; }
    /// How many ticks are held, the newest among them.
    Ticks length() const { return length_; }
    /// The enemies that were in a block that long before the newest tick.
    std::span<const Enemy> block(std::uint32_t index, Ticks age = {}) const;
    /// Lasts until the next call.
    const Packing& pack(packed::Part part, packed::Baselines baselines);
    /// For a list that is one client's own, and so is not shared.
    template <typename Item>
    Packing pack(std::span<const Item> items, packed::Baselines baselines,
                 std::span<const Item> baseline) const;

private:
    struct Moment {
        State state;
        std::vector<std::uint32_t> block_starts; ///< Indexes into its enemies, and one for their end.
    };
    /// The first `count` are of the newest tick. The rest are kept for their storage.
    struct Packings {
        std::vector<Packing> all;
        std::size_t count = 0;
    };

    const Moment& at(Ticks age) const;
    void pack_block(std::uint32_t index, Packing& packing) const;
    template <typename Item>
    void pack_list(std::span<const Item> items, std::span<const Item> baseline, Packing& packing) const;

    packed::ClipLengths clips_;
    std::vector<Moment> moments_ = std::vector<Moment>(packed::history_length.count); ///< A ring.
    std::size_t newest_ = 0;
    Ticks length_;
    std::vector<Packings> packings_ = std::vector<Packings>(packed::part_count);
};

} // namespace skerry::replica
