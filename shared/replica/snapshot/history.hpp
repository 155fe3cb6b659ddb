#pragma once

#include "shared/replica/messages/messages.hpp"
#include "shared/replica/packed/block.hpp"
#include "shared/replica/packed/parts.hpp"
#include "shared/replica/snapshot/slot_table.hpp"

#include <memory>

namespace skerry::replica {

/// Keeps the last two seconds of one epoch's state for every client's sender. It packs each part of the
/// newest tick once for all the clients that have the same baselines. Several threads may call its const
/// functions at once.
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

        void reset(packed::Baselines against) {
            baselines = against;
            parcels.clear();
            bytes.clear();
        }
    };

    SnapshotHistory();
    ~SnapshotHistory();
    SnapshotHistory(SnapshotHistory&& other) noexcept;
    SnapshotHistory& operator=(SnapshotHistory&& other) noexcept;

    /// Forgets every tick, and begins that catalogue's epoch.
    void begin(const world::Catalogue& catalogue);
    /// Call it on every tick, before the senders.
    void record(const State& state, const core::Crew& crew = core::alone);

    const State& newest() const { return at({}).state; }
    /// Its enemies are there only if `keep_blocks` was called on its tick, and within `block_length`.
    const State& before(Ticks age) const { return at(age).state; }
    const SlotTable& slots() const { return slots_; }
    const packed::ClipLengths& clips() const { return clips_; }
    /// Gives how many ticks are held, including the newest.
    Ticks length() const { return length_; }
    /// Gives how many of them fit in `most_block_bytes` with their enemies.
    Ticks block_length() const { return block_length_; }
    static constexpr std::size_t most_block_bytes = 40'000'000;

    /// Says that a block of the newest tick has been sent, so that later ones may build on it. Updates need
    /// no shared baselines, so a horde that nobody is sent in blocks costs next to no memory.
    void keep_blocks() const;
    /// Gives the enemies that were in a block `age` ticks before the newest.
    std::span<const Enemy> block(std::uint32_t index, Ticks age = {}) const;
    /// Packs a part of the newest tick, or reuses its packing. The result is valid until the next tick.
    const Packing& pack(packed::Part part, packed::Baselines baselines) const;
    /// Appends parcels to `packing`. A sender calls this for a list that it has thinned, which is not shared.
    template <typename Item>
    void pack_list(std::span<const Item> items, std::span<const Item> baseline, Packing& packing) const;

private:
    struct Snapshot {
        State state;
        std::vector<std::uint32_t> block_starts; ///< Indexes into its enemies, and one for their end.
    };
    /// Holds what senders change, and the locks that let them.
    struct Shared;

    std::size_t place_of(Ticks age) const {
        return (newest_ + snapshots_.size() - age.count) % snapshots_.size();
    }
    const Snapshot& at(Ticks age) const;
    void drop_enemies(Snapshot& snapshot);
    void limit_memory();
    void pack_block(std::uint32_t index, Packing& packing) const;

    packed::ClipLengths clips_;
    std::vector<Snapshot> snapshots_ = std::vector<Snapshot>(packed::history_length.count); ///< A ring.
    std::size_t newest_ = 0;
    Ticks length_;
    Ticks block_length_;
    std::vector<Enemy> spare_; ///< The memory of the enemies that were last dropped.
    SlotTable slots_;
    std::unique_ptr<Shared> shared_;
};

} // namespace skerry::replica
