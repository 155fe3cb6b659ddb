#pragma once

#include "server/enemy/motion/bodies.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

// Searches for the nearest enemy of some sort. Each looks at a bounded number of bodies on any one spot, so
// that a heap of searchers does not cost the square of its size.

namespace skerry::enemy::ai {

struct Senses;

constexpr std::uint32_t most_on_a_spot = 64;

/// The nearest so far of those that fit. Of two equally near, the lower id is nearer.
class Nearest {
public:
    Nearest(Vec2 from, Length range) : from_(from), place_{core::squared(range) + 1, ActorId::none} {}

    template <typename Fits>
    void offer(Index i, Vec2 at, ActorId id, Fits& fits) {
        if (const std::pair place{dot(at - from_, at - from_), id}; place < place_ && fits(i)) {
            place_ = place;
            index_ = i;
        }
    }

    /// Whether one at that distance could still be the nearest.
    bool is_open_at(Length distance) const { return core::squared(distance) <= place_.first; }
    Index index() const { return index_; }

private:
    Vec2 from_;
    std::pair<std::int64_t, ActorId> place_;
    Index index_ = no_index;
};

/// Visits the bodies in and about a square, but only some of those in a heap.
template <typename Visit>
void sample_near(const motion::Bodies& bodies, Vec2 at, Length half_size, Visit visit) {
    bodies.grid.cells_near(at, half_size,
                           [&](motion::Grid::Cell cell) { cell.for_first(most_on_a_spot, visit); });
}

/// The nearest body in range that fits, or `no_index`. The search widens until it has one, or has turned down
/// a thousand or so.
template <typename Fits>
Index nearest_body(const motion::Bodies& bodies, Vec2 at, Length range, Fits fits) {
    constexpr std::int32_t enough = 1024;
    Nearest nearest(at, range);
    std::int32_t weighed = 0;
    std::int64_t searched = -1;
    for (Length radius = 2 * one_u; nearest.index() == no_index && weighed < enough; radius *= 2) {
        sample_near(bodies, at, std::min(radius, range), [&](Index i) {
            const std::int64_t apart = dot(bodies.at[i] - at, bodies.at[i] - at);
            if (searched < apart && apart <= core::squared(radius)) {
                ++weighed;
                nearest.offer(i, bodies.at[i], bodies.id[i], fits);
            }
        });
        searched = core::squared(radius);
        if (radius >= range) {
            break;
        }
    }
    return nearest.index();
}

/// The few enemies of one sort, by where they stand, so that finding one takes no look at the rest.
class Shortlist {
public:
    void clear();
    void add(const motion::Bodies& bodies, Index i);

    /// A quick test, which is false only if none is in range.
    bool may_have_near(Vec2 at, Length range) const { return !entries_.empty() && marks_near(at, range); }

    /// The nearest in range that fits, or `no_index`.
    template <typename Fits>
    Index nearest(Vec2 at, Length range, Fits fits) const {
        Nearest nearest(at, range);
        const auto offer = [&](const Entry& entry) { nearest.offer(entry.index, entry.at, entry.id, fits); };
        // Rings of cells are searched outward, for as long as that is less work than to go through the list.
        std::int32_t ring = 0;
        for (; core::squared(2 * ring + 1) < std::ssize(entries_); ++ring) {
            if (!nearest.is_open_at(std::max(ring - 1, 0) << cell_bits)) {
                return nearest.index();
            }
            for_each_in_ring(at, ring, offer);
        }
        for (const Entry& entry : entries_) {
            if (std::max(std::abs(cell(entry.at.x) - cell(at.x)), std::abs(cell(entry.at.y) - cell(at.y))) >=
                ring) {
                offer(entry);
            }
        }
        return nearest.index();
    }

private:
    /// Cells are about 4 u wide and patches 16 u, and these many of each span the largest map.
    static constexpr int cell_bits = 12;
    static constexpr std::int32_t cells_across = 256;
    static constexpr int patch_bits = 14;
    static constexpr std::int32_t patches_across = 64;

    struct Entry {
        Vec2 at;
        ActorId id{};
        Index index = 0;
        std::uint32_t next = 0;  ///< Of the same cell. Entries are numbered from 1.
        std::uint32_t count = 0; ///< Of the entries from this one on.
    };

    static std::int32_t cell(Length coordinate) {
        return std::clamp(coordinate >> cell_bits, 0, cells_across - 1);
    }
    static std::int32_t patch(Length coordinate) {
        return std::clamp(coordinate >> patch_bits, 0, patches_across - 1);
    }
    bool marks_near(Vec2 at, Length range) const;
    std::uint32_t head(std::int32_t column, std::int32_t row) const {
        const auto place = static_cast<std::size_t>(std::int64_t{row} * cells_across + column);
        return column >= 0 && column < cells_across && row >= 0 && place < heads_.size() ? heads_[place] : 0;
    }

    template <typename Visit>
    void for_each_in_ring(Vec2 at, std::int32_t ring, Visit visit) const {
        for (std::int32_t down = -ring; down <= ring; ++down) {
            const std::int32_t stride = std::abs(down) == ring ? 1 : 2 * ring;
            for (std::int32_t across = -ring; across <= ring; across += stride) {
                for (std::uint32_t number = head(cell(at.x) + across, cell(at.y) + down); number != 0;
                     number = entries_[number - 1].next) {
                    visit(entries_[number - 1]);
                }
            }
        }
    }

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> heads_; ///< By cell, as far as the last row that has been used.
    std::array<std::uint64_t, patches_across> marks_{}; ///< A bit for each patch that has any.
};

/// Those whom others look for, as the tick's thinking begins.
struct Shortlists {
    Shortlist charmed;
    Shortlist wounded;
    Shortlist corpses;

    /// The wounded and the corpses are left out unless somebody tends them.
    void gather(const Senses& senses, bool with_patients);

    bool may_have_patient_near(Vec2 at, Length range) const {
        return range > 0 && (wounded.may_have_near(at, range) || corpses.may_have_near(at, range));
    }
};

/// Visits the index of each element that has that value. The elements are bytes.
template <typename Byte, typename Visit>
void for_each_equal(std::span<const Byte> bytes, Byte value, Visit visit) {
    static_assert(sizeof(Byte) == 1);
    // A string's search is `memchr`, which takes many bytes at a time.
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const auto wanted = static_cast<char>(value);
    for (std::size_t i = text.find(wanted); i != std::string_view::npos; i = text.find(wanted, i + 1)) {
        visit(static_cast<Index>(i));
    }
}

} // namespace skerry::enemy::ai
