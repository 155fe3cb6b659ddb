#include "shared/replica/snapshot/history.hpp"

#include "shared/replica/packed/block.hpp"
#include "shared/replica/packed/list.hpp"

#include <atomic>
#include <mutex>

namespace skerry::replica {
namespace {

/// A list is cut into parcels of about this size, which fill pages well and need few headers.
constexpr std::size_t list_parcel_bytes = 300;

void add_parcel(SnapshotHistory::Packing& packing, const packed::BitWriter& bits, std::size_t items) {
    packing.parcels.push_back({bits.size(), items});
    packing.bytes.insert(packing.bytes.end(), bits.bytes().begin(), bits.bytes().end());
}

} // namespace

struct SnapshotHistory::Shared {
    /// The first `count` packings are of the newest tick. The rest are kept so as to reuse their memory.
    struct Packings {
        std::vector<std::unique_ptr<Packing>> all;
        std::size_t count = 0;
    };

    std::vector<Packings> packings;   ///< By part.
    std::array<std::mutex, 64> locks; ///< Each guards the packings of every 64th part.
    std::atomic<bool> keeps_blocks = false;
};

SnapshotHistory::SnapshotHistory() : shared_(std::make_unique<Shared>()) {}
SnapshotHistory::~SnapshotHistory() = default;
SnapshotHistory::SnapshotHistory(SnapshotHistory&& other) noexcept = default;
SnapshotHistory& SnapshotHistory::operator=(SnapshotHistory&& other) noexcept = default;

void SnapshotHistory::begin(const world::Catalogue& catalogue) {
    clips_ = packed::ClipLengths(catalogue);
    length_ = {};
    slots_ = {};
}

void SnapshotHistory::record(const State& state, const core::Crew& crew) {
    const bool follows = length_ > Ticks{} && state.tick == newest().tick + one_tick;
    length_ = follows ? std::min(length_ + one_tick, packed::history_length) : one_tick;
    Snapshot& previous = snapshots_[newest_];
    newest_ = (newest_ + 1) % snapshots_.size();

    Snapshot& snapshot = snapshots_[newest_];
    if (snapshot.state.enemies.capacity() == 0) {
        snapshot.state.enemies.swap(spare_);
    }
    snapshot.state = state;
    slots_.update(state, previous.state.enemies, crew);
    snapshot.block_starts.assign(slots_.block_count() + 1, static_cast<std::uint32_t>(state.enemies.size()));
    for (std::uint32_t block = slots_.block_count(); block-- > 0;) {
        std::uint32_t start = SlotTable::empty;
        for (std::uint32_t place = 0; place < slots_per_block && start == SlotTable::empty; ++place) {
            start = slots_.index(block * slots_per_block + place);
        }
        snapshot.block_starts[block] = std::min(start, snapshot.block_starts[block + 1]);
    }

    if (!shared_->keeps_blocks.exchange(false)) {
        drop_enemies(previous);
    }
    limit_memory();
    shared_->packings.resize(packed::first_block_part + slots_.block_count());
    for (Shared::Packings& packings : shared_->packings) {
        packings.count = 0;
    }
}

void SnapshotHistory::keep_blocks() const {
    if (!shared_->keeps_blocks.load(std::memory_order_relaxed)) {
        shared_->keeps_blocks.store(true, std::memory_order_relaxed);
    }
}

void SnapshotHistory::drop_enemies(Snapshot& snapshot) {
    if (snapshot.state.enemies.capacity() > 0) {
        spare_ = std::exchange(snapshot.state.enemies, {});
    }
    snapshot.block_starts.clear();
}

void SnapshotHistory::limit_memory() {
    block_length_ = std::min(block_length_ + one_tick, length_);
    std::size_t bytes = 0;
    for (Ticks age; age < packed::history_length; age += one_tick) {
        Snapshot& snapshot = snapshots_[place_of(age)];
        bytes += snapshot.state.enemies.capacity() * sizeof(Enemy);
        if (age >= block_length_ || bytes > most_block_bytes) {
            block_length_ = std::min(block_length_, age);
            drop_enemies(snapshot);
        }
    }
}

const SnapshotHistory::Snapshot& SnapshotHistory::at(Ticks age) const {
    SKERRY_ASSERT(age < length_);
    return snapshots_[place_of(age)];
}

std::span<const Enemy> SnapshotHistory::block(std::uint32_t index, Ticks age) const {
    const auto& [state, starts] = at(age);
    return index + 1 < starts.size()
               ? std::span(state.enemies).subspan(starts[index], starts[index + 1] - starts[index])
               : std::span<const Enemy>{};
}

const SnapshotHistory::Packing& SnapshotHistory::pack(packed::Part part, packed::Baselines baselines) const {
    const std::scoped_lock lock(shared_->locks[part % shared_->locks.size()]);
    auto& [all, count] = shared_->packings[part];
    for (const std::unique_ptr<Packing>& done : std::span(all).first(count)) {
        if (done->baselines == baselines) {
            return *done;
        }
    }
    if (count == all.size()) {
        all.push_back(std::make_unique<Packing>());
    }
    Packing& packing = *all[count++];
    packing.reset(baselines);
    if (part >= packed::first_block_part) {
        pack_block(part - packed::first_block_part, packing);
    }
    packed::for_each_list([&]<typename Item>(const packed::List<Item>& list) {
        if (list.part == part) {
            pack_list<Item>(newest().*list.whole,
                            baselines.any() ? before(baselines.age).*list.whole : std::span<const Item>{},
                            packing);
        }
    });
    return packing;
}

void SnapshotHistory::pack_block(std::uint32_t index, Packing& packing) const {
    const auto [age, gap] = packing.baselines;
    const std::span<const Enemy> older = gap == Ticks{} ? std::span<const Enemy>{} : block(index, age + gap);
    packed::BitWriter bits;
    write_block(bits, {index, packing.baselines, block(index, age), older, &clips_}, block(index));
    add_parcel(packing, bits, block(index).size());
}

template <typename Item>
void SnapshotHistory::pack_list(std::span<const Item> items, std::span<const Item> baseline,
                                Packing& packing) const {
    std::span<const Item> left = items;
    std::uint32_t first = 0;
    do {
        packed::BitWriter bits;
        const Span<Item> span =
            code_span(bits, {newest().tick, packing.baselines.age, baseline}, first, left, list_parcel_bytes);
        add_parcel(packing, bits, span.items.size());
        left = left.subspan(span.items.size());
        first = span.last + 1;
    } while (!left.empty());
}

template void SnapshotHistory::pack_list(std::span<const Telegraph>, std::span<const Telegraph>,
                                         Packing&) const;
template void SnapshotHistory::pack_list(std::span<const Projectile>, std::span<const Projectile>,
                                         Packing&) const;
template void SnapshotHistory::pack_list(std::span<const Drop>, std::span<const Drop>, Packing&) const;

} // namespace skerry::replica
