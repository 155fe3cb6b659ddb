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

/// Hands out ids, and finds an enemy's index by its id.
class ActorTable {
public:
    ActorTable() = default;
    explicit ActorTable(ActorId first) : first_(index_of(first)) {}

    ActorId next_id() {
        indexes_.push_back(no_index);
        return static_cast<ActorId>(end() - 1);
    }

    /// `no_index` for a player, and for an enemy that has been removed.
    Index find(ActorId id) const {
        const std::size_t offset = index_of(id) - first_;
        return offset < indexes_.size() ? indexes_[offset] : no_index;
    }

    void place(ActorId id, Index index) {
        SKERRY_ASSERT(index_of(id) - first_ < indexes_.size());
        indexes_[index_of(id) - first_] = index;
    }

    /// Forgets every enemy. Their ids stay used.
    void clear() {
        first_ = end();
        indexes_.clear();
    }

    /// The id that will be handed out next.
    std::size_t end() const { return first_ + indexes_.size(); }

private:
    std::size_t first_ = 1;
    std::vector<Index> indexes_;
};

} // namespace skerry::enemy
