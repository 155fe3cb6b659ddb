#pragma once

#include "server/enemy/actors.hpp"
#include "shared/world/tile_map.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace skerry::enemy::ai {

/// A bit for each player, by their place in the list of players.
using PlayerSet = std::uint64_t;

/// Finds a player by id, and the players near a place, at a cost that does not grow with their number.
class PlayerIndex {
public:
    void update(std::span<const Actor> players, const world::TileMap& map);

    /// `players` is the list that it was last given. Null for any other id.
    const Actor* find(std::span<const Actor> players, ActorId id) const {
        for (auto slot = static_cast<std::uint8_t>(id); places_[slot] != 0; ++slot) {
            if (const Actor& player = players[places_[slot] - 1]; player.id == id) {
                return &player;
            }
        }
        return nullptr;
    }

    /// Every player whose centre is in the square of that half-size about `at`, and some just outside it.
    PlayerSet near(Vec2 at, Length half_size) const {
        return between(left_of_, at.x - half_size, at.x + half_size) &
               between(above_, at.y - half_size, at.y + half_size);
    }

    Length largest_half_size() const { return largest_half_size_; }

private:
    /// The map is cut into strips of about 4 u, once along each axis.
    static constexpr int strip_bits = 12;
    /// For each strip, the players in all the strips before it.
    using Before = std::array<PlayerSet, (world::max_map_size * one_u >> strip_bits) + 2>;

    std::int32_t strip(Length coordinate) const {
        return std::clamp(coordinate >> strip_bits, 0, last_strip_);
    }
    PlayerSet between(const Before& before, Length from, Length to) const {
        return before[strip(to) + 1] & ~before[strip(from)];
    }

    /// A hash table, by the low byte of an id, of places in the list counted from 1.
    std::array<std::uint8_t, 256> places_{};
    std::int32_t last_strip_ = 0;
    Length largest_half_size_ = 0;
    Before left_of_{};
    Before above_{};
};

/// Visits the players of a set, in the order of the list.
template <typename Visit>
void for_each_player(std::span<const Actor> players, PlayerSet set, Visit visit) {
    for (; set != 0; set &= set - 1) {
        visit(players[std::countr_zero(set)]);
    }
}

} // namespace skerry::enemy::ai
