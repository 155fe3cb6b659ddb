#pragma once

#include "shared/replica/messages/messages.hpp"
#include "shared/replica/packed/parts.hpp"

namespace skerry::replica {

/// Keeps the items of one client's near or far parcels, for as long as they can be acknowledged or built on.
template <typename Item>
class ParcelLog {
public:
    /// Acknowledgements name a tick's parcels as the parts from `first_part` on.
    explicit ParcelLog(packed::Part first_part) : first_part_(first_part) {}

    /// Begins a tick, and gives the list to which the items of its parcels are to be appended.
    std::vector<Item>& begin(Ticks tick, std::size_t item_count) {
        newest_ = place_of(tick);
        Logged& logged = ring_[newest_];
        logged.tick = tick;
        logged.parcels.clear();
        logged.items.clear();
        // Left to grow, every list of the ring would in time be as large as the largest has ever been.
        if (logged.items.capacity() > 2 * item_count) {
            logged.items.shrink_to_fit();
        }
        logged.items.reserve(item_count);
        return logged.items;
    }
    std::uint32_t next_ordinal() const { return static_cast<std::uint32_t>(ring_[newest_].parcels.size()); }
    /// Makes a parcel of the last `count` items.
    void end_parcel(std::size_t count) {
        Logged& logged = ring_[newest_];
        logged.parcels.push_back({logged.items.size() - count, count});
    }

    /// Gives the items of a parcel that was sent less than `history_length` ticks ago.
    std::span<const Item> parcel(Ticks tick, std::uint32_t ordinal) const {
        const Logged& logged = ring_[place_of(tick)];
        return std::span(logged.items).subspan(logged.parcels[ordinal].first, logged.parcels[ordinal].count);
    }

    /// Calls `take(ordinal, items)` for each parcel that was sent, and that the untrusted acknowledgement is
    /// the first to name.
    template <typename Take>
    void acknowledge(const Acknowledgement& named, Take take) {
        Logged& logged = ring_[place_of(named.tick)];
        const std::size_t end =
            std::min<std::size_t>(named.first + named.count, first_part_ + logged.parcels.size());
        for (packed::Part part = std::max<packed::Part>(named.first, first_part_);
             part < end && logged.tick == named.tick; ++part) {
            if (const std::uint32_t ordinal = part - first_part_;
                !std::exchange(logged.parcels[ordinal].acknowledged, true)) {
                take(ordinal, parcel(named.tick, ordinal));
            }
        }
    }

private:
    struct Parcel {
        std::size_t first = 0;
        std::size_t count = 0;
        bool acknowledged = false;
    };
    struct Logged {
        Ticks tick = never_heard;
        std::vector<Item> items;
        std::vector<Parcel> parcels;
    };

    static std::size_t place_of(Ticks tick) {
        return static_cast<std::size_t>(tick.count) % packed::history_length.count;
    }

    packed::Part first_part_;
    std::array<Logged, packed::history_length.count> ring_;
    std::size_t newest_ = 0;
};

} // namespace skerry::replica
