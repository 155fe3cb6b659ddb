#pragma once

#include "shared/core/angle.hpp"
#include "shared/core/errors.hpp"
#include "shared/core/ids.hpp"
#include "shared/core/vec.hpp"

#include <cstdint>
#include <vector>

namespace skerry::enemy {

/// An enemy's place in the arrays of its fields. It changes between ticks: keep an ActorId instead.
using Index = std::uint32_t;
constexpr Index no_index = UINT32_MAX;

enum class Team : std::uint8_t { wild, party };

/// The outward state of a player or an enemy, which is all that other enemies can know of it.
struct Actor {
    ActorId id{};
    Vec2 at;
    Length half_size = 0;
    Ratio health;
    Team team = Team::party;
    bool standing = true;    ///< Neither down nor dead.
    bool sheltered = false;  ///< At home.
    bool capped = false;     ///< Has one slot for uninterruptible telegraphs,
    bool slot_taken = false; ///< and an enemy holds it.
    Angle facing;            ///< Of a player.
};

/// Hands out ids, and finds an enemy's index by its id. Ids are never reused, so it is a hash table: its size
/// goes by the enemies that there are, and not by all that there have been.
class ActorTable {
public:
    ActorTable() = default;
    explicit ActorTable(ActorId first) : end_(index_of(first)) {}

    ActorId next_id() { return static_cast<ActorId>(end_++); }
    /// The id that will be handed out next.
    std::size_t end() const { return end_; }

    /// `no_index` for a player, and for an enemy that has been removed.
    Index find(ActorId id) const { return entries_[place_of(id)].index; }

    void add(ActorId id, Index index);
    void move(ActorId id, Index index) {
        Entry& entry = entries_[place_of(id)];
        SKERRY_ASSERT(entry.id != ActorId::none);
        entry.index = index;
    }
    void remove(ActorId id);
    /// Forgets every enemy. Their ids stay used.
    void clear() { *this = ActorTable(static_cast<ActorId>(end_)); }

private:
    struct Entry {
        ActorId id{};
        Index index = no_index;
    };

    static constexpr std::uint32_t first_bits = 10;

    /// The factor is 2^32 over the golden ratio, which spreads a run of ids evenly.
    std::size_t home_of(ActorId id) const { return static_cast<std::uint32_t>(id) * 0x9e3779b9U >> shift_; }
    /// Its entry, or else the empty one that it would take.
    std::size_t place_of(ActorId id) const {
        std::size_t place = home_of(id);
        while (entries_[place].id != id && entries_[place].id != ActorId::none) {
            place = (place + 1) & (entries_.size() - 1);
        }
        return place;
    }

    std::size_t end_ = 1;
    std::size_t count_ = 0;
    std::uint32_t shift_ = 32 - first_bits;
    std::vector<Entry> entries_ = std::vector<Entry>(1U << first_bits); ///< At least half are empty.
};

/// The id of every enemy that has spawned, by its place in that order. Their ids follow each other but for
/// those that players take, so only the start of each run is kept.
class SpawnLog {
public:
    /// Gives its spawn index.
    std::uint32_t add(ActorId id);
    std::uint32_t count() const { return count_; }
    /// None if there has not been one.
    ActorId id_of(std::uint32_t spawn_index) const;

private:
    struct Run {
        std::uint32_t first_index = 0;
        ActorId first_id{};

        ActorId id_of(std::uint32_t spawn_index) const {
            return static_cast<ActorId>(index_of(first_id) + spawn_index - first_index);
        }
    };

    std::vector<Run> runs_;
    std::uint32_t count_ = 0;
};

} // namespace skerry::enemy
