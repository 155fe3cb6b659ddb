#include "shared/replica/packed/update_unpacker.hpp"

#include "shared/replica/packed/baseline_store.hpp"

namespace skerry::replica::packed {
namespace {

/// A primer's packed bytes are cut at about this size.
constexpr std::size_t primer_bytes = 1000;

BitWriter begin_primer(Part part, std::uint32_t ordinal) {
    BitWriter bits;
    code_header(bits, {.part = part, .count = 1});
    bits.number(ordinal, 0);
    return bits;
}

Bytes copy_of(const BitWriter& bits) {
    return {bits.bytes().begin(), bits.bytes().end()};
}

std::vector<Enemy> enemies_of(std::uint32_t index, const Occupants& occupants) {
    std::vector<Enemy> enemies;
    for_each_slot(index, occupants.live, [&](std::uint32_t slot) {
        const auto& [actor_id, archetype, elite] = occupants.identities[slot % slots_per_block];
        enemies.push_back({slot, {}, {.actor_id = actor_id, .archetype = archetype, .elite = elite}});
    });
    return enemies;
}

/// The occupants of blocks are recalled as far parcels in which everyone is both introduced and skipped.
void recall_occupants(const std::vector<Occupants>& occupants,
                      const std::function<void(Ticks, Bytes)>& take) {
    std::map<Ticks, std::vector<std::uint32_t>> by_tick;
    for (std::uint32_t index = 0; index < occupants.size(); ++index) {
        if (occupants[index].tick != never_heard) {
            by_tick[occupants[index].tick].push_back(index);
        }
    }
    for (const auto& [tick, indexes] : by_tick) {
        std::vector<std::vector<Enemy>> enemies;
        std::vector<FarNews> news;
        for (const std::uint32_t index : indexes) {
            const std::uint32_t live = occupants[index].live;
            news.push_back({index, enemies.emplace_back(enemies_of(index, occupants[index])), live, live});
        }
        for (std::span left(news); !left.empty();) {
            BitWriter bits = begin_primer(far_part, 0);
            left = left.subspan(write_far(bits, {}, left, primer_bytes));
            take(tick, copy_of(bits));
        }
    }
}

} // namespace

bool UpdateUnpacker::unpack(BitReader& bits, Part part, const ClipLengths& clips, Page& page,
                            std::vector<Part>& held) {
    const std::uint32_t ordinal = bits.number(0, 0);
    // A page has at most one parcel of each kind, which bounds what it can unfold to.
    if (!require(bits, ordinal < most_parcels_in_tick && page.updates.size() <= most_updates_in_parcel &&
                           (part != remembered_part || page.primer))) {
        return false;
    }
    if (part == remembered_part) {
        return unpack_remembered(bits, {page.tick, ordinal});
    }
    if (part == far_part ? !read_far(bits, occupants_, page)
                         : !unpack_near(bits, {page.tick, ordinal}, clips, page)) {
        return false;
    }
    held.push_back((part == far_part ? first_far_parcel : first_near_parcel) + ordinal);
    return true;
}

bool UpdateUnpacker::unpack_near(BitReader& bits, Key key, const ClipLengths& clips, Page& page) {
    std::optional<std::vector<NearEntry>> entries = read_near(bits, clips, [&](ParcelName name) {
        const auto found = parcels_.find({page.tick - name.age, name.ordinal});
        return found == parcels_.end() ? nullptr : &found->second;
    });
    if (!entries || !require(bits, !entries->empty() && !bits.broken()) || page.tick < oldest_ ||
        !has_room_for(entries->size())) {
        return false;
    }
    page.updates.reserve(page.updates.size() + entries->size());
    for (const NearEntry& entry : *entries) {
        page.updates.push_back(entry.update());
    }
    if (const auto [kept, is_new] = parcels_.try_emplace(key, entries->begin(), entries->end()); is_new) {
        entry_count_ += entries->size();
    }
    return true;
}

bool UpdateUnpacker::unpack_remembered(BitReader& bits, Key key) {
    // A long parcel takes several primers. One that does not follow on from the last is a repeat.
    const auto found = parcels_.find(key);
    const bool follows = bits.number(0, 0) == (found == parcels_.end() ? 0 : found->second.size());
    for (NearEntry entry; code_flag(bits, false);) {
        entry = read_entry(bits, entry);
        if (follows && has_room_for(1)) {
            parcels_[key].push_back(entry);
            ++entry_count_;
        }
    }
    return true;
}

bool UpdateUnpacker::has_room_for(std::size_t entries) const {
    return entry_count_ + entries <= most_near_updates_in_tick * (stored_length.count + 1);
}

void UpdateUnpacker::forget_before(Ticks tick) {
    oldest_ = tick;
    while (!parcels_.empty() && parcels_.begin()->first.first < tick) {
        entry_count_ -= parcels_.begin()->second.size();
        parcels_.erase(parcels_.begin());
    }
}

void UpdateUnpacker::recall(const std::function<void(Ticks, Bytes)>& take) const {
    recall_occupants(occupants_, take);
    for (const auto& [key, entries] : parcels_) {
        for (std::uint32_t next = 0; next < entries.size();) {
            BitWriter bits = begin_primer(remembered_part, key.second);
            bits.number(next, 0);
            for (NearEntry previous; code_flag(bits, next < entries.size() && bits.size() < primer_bytes);) {
                write_entry(bits, entries[next], previous);
                previous = entries[next++];
            }
            take(key.first, copy_of(bits));
        }
    }
}

} // namespace skerry::replica::packed
