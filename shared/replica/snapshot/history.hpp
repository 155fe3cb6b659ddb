#pragma once

#include "shared/replica/messages/messages.hpp"
#include "shared/replica/packed/block.hpp"
#include "shared/replica/packed/parts.hpp"

namespace skerry::replica {

/// Keeps the last two seconds of one epoch's state for every client's sender. It packs each part of the
/// newest tick once for all the clients that have the same baselines.
class SnapshotHistory {
public:
    /// Holds one part, packed against some baselines.
    struct Packing {
        struct Parcel {
            std::size_t bytes = 0;
            std::size_t items = 0;
        };

        packed::Baselines baselines;
        std::vector<Parcel> parcels; ///< A block is always a single parcel.
        Bytes bytes;                 ///< The parcels, one after another.
    };

    /// Forgets every tick, and begins that catalogue's epoch.
    void begin(const world::Catalogue& catalogue);
    /// Call it on every tick, before the senders.
    void record(const State& state);

    const State& newest() const { return at({}).state; }
    const State& before(Ticks age) const { return at(age).state; }
    /// Gives how many ticks are held, including the newest.
    Ticks length() const { return length_; }
    /// Gives the enemies that were in a block `age` ticks before the newest.
    std::span<const Enemy> block(std::uint32_t index, Ticks age = {}) const;
    /// Packs a part of the newest tick, or reuses its packing. The result is valid until the next call.
    const Packing& pack(packed::Part part, packed::Baselines baselines);
    /// Appends parcels to `packing`. A sender calls this for a list that it has thinned, which is not shared.
    template <typename Item>
    void pack_list(std::span<const Item> items, std::span<const Item> baseline, Packing& packing) const;

private:
    struct Snapshot {
        State state;
        std::vector<std::uint32_t> block_starts; ///< Indexes into its enemies, and one for their end.
    };
    /// The first `count` packings are of the newest tick. The rest are kept so as to reuse their memory.
    struct Packings {
        std::vector<Packing> all;
        std::size_t count = 0;
    };

    const Snapshot& at(Ticks age) const;
    void pack_block(std::uint32_t index, Packing& packing) const;

    packed::ClipLengths clips_;
    std::vector<Snapshot> snapshots_ = std::vector<Snapshot>(packed::history_length.count); ///< A ring.
    std::size_t newest_ = 0;
    Ticks length_;
    std::vector<Packings> packings_ = std::vector<Packings>(packed::part_count);
};

} // namespace skerry::replica
