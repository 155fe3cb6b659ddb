#include "shared/replica/snapshot/history.hpp"

#include "shared/replica/packed/block.hpp"
#include "shared/replica/packed/list.hpp"

namespace skerry::replica {
namespace {

/// A list is cut into parcels of about this size, which fill pages well and need few headers.
constexpr std::size_t list_parcel_bytes = 300;

void add_parcel(SnapshotHistory::Packing& packing, const packed::BitWriter& bits, std::size_t items) {
    packing.parcels.push_back({bits.size(), items});
    packing.bytes.insert(packing.bytes.end(), bits.bytes().begin(), bits.bytes().end());
}

} // namespace

void SnapshotHistory::begin(const world::Catalogue& catalogue) {
    clips_ = packed::ClipLengths(catalogue);
    length_ = {};
}

void SnapshotHistory::record(const State& state) {
    const bool follows = length_ > Ticks{} && state.tick == newest().tick + one_tick;
    length_ = follows ? std::min(length_ + one_tick, packed::history_length) : one_tick;
    newest_ = (newest_ + 1) % snapshots_.size();

    Snapshot& snapshot = snapshots_[newest_];
    snapshot.state = state;
    snapshot.block_starts.clear();
    for (std::uint32_t i = 0; i < state.enemies.size(); ++i) {
        while (snapshot.block_starts.size() <= state.enemies[i].slot / slots_per_block) {
            snapshot.block_starts.push_back(i);
        }
    }
    snapshot.block_starts.push_back(static_cast<std::uint32_t>(state.enemies.size()));
    for (Packings& packings : packings_) {
        packings.count = 0;
    }
}

const SnapshotHistory::Snapshot& SnapshotHistory::at(Ticks age) const {
    SKERRY_ASSERT(age < length_);
    return snapshots_[(newest_ + snapshots_.size() - age.count) % snapshots_.size()];
}

std::span<const Enemy> SnapshotHistory::block(std::uint32_t index, Ticks age) const {
    const auto& [state, starts] = at(age);
    return index + 1 < starts.size()
               ? std::span(state.enemies).subspan(starts[index], starts[index + 1] - starts[index])
               : std::span<const Enemy>{};
}

const SnapshotHistory::Packing& SnapshotHistory::pack(packed::Part part, packed::Baselines baselines) {
    auto& [all, count] = packings_[part];
    const std::span done = std::span(all).first(count);
    if (const auto found = std::ranges::find(done, baselines, &Packing::baselines); found != done.end()) {
        return *found;
    }
    all.resize(std::max(all.size(), ++count));
    Packing& packing = all[count - 1];
    packing.baselines = baselines;
    packing.parcels.clear();
    packing.bytes.clear();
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

} // namespace skerry::replica
