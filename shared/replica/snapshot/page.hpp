#pragma once

#include "shared/replica/state.hpp"

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace skerry::replica {

constexpr std::uint32_t slots_per_block = 32;
constexpr std::uint32_t max_blocks = max_slots / slots_per_block;

/// Gives the bit that stands for a slot in a set of its block's slots.
constexpr std::uint32_t bit_of_slot(std::uint32_t slot) {
    return 1U << slot % slots_per_block;
}

/// Calls `visit(slot)` for each member of a set of a block's slots.
template <typename Visit>
void for_each_slot(std::uint32_t block, std::uint32_t set, Visit visit) {
    for (; set != 0; set &= set - 1) {
        visit(block * slots_per_block + static_cast<std::uint32_t>(std::countr_zero(set)));
    }
}

/// Gives one more than the index of the last block that has an enemy.
inline std::uint32_t block_count_of(const State& state) {
    return state.enemies.empty() ? 0 : state.enemies.back().slot / slots_per_block + 1;
}

/// Gives the key by which an item's list is sorted.
constexpr std::uint32_t key_of(const Enemy& enemy) {
    return enemy.slot;
}
constexpr std::uint32_t key_of(const Player& player) {
    return static_cast<std::uint32_t>(player.seat);
}
template <typename Item>
constexpr std::uint32_t key_of(const Item& item) {
    return item.id;
}

/// Lists, in order, every item with a key from `first` to `last`. Any other item in that range is gone.
template <typename Item>
struct Span {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::vector<Item> items;

    bool holds(std::uint32_t key) const { return first <= key && key <= last; }
    bool operator==(const Span&) const = default;
};

/// Holds values for consecutive props or rooms of the catalogue, starting at index `first`.
template <typename Value>
struct Run {
    std::uint32_t first = 0;
    std::vector<Value> values;

    bool operator==(const Run&) const = default;
};

/// Events are sent more than once; the tick and the number tell the copies apart.
struct NumberedEvent {
    Ticks tick;
    std::uint16_t number = 0;
    world::Event event;

    bool operator==(const NumberedEvent&) const = default;
};

enum class UpdateKind : std::uint8_t {
    exact,
    rough, ///< A far enemy's place, facing and health are rounded, and it has no clip or height.
    gone,  ///< The slot is empty, and the rest of the enemy means nothing.
};

/// Says what is in one slot. A client is sent these when its budget has no room for every block.
struct EnemyUpdate {
    Enemy enemy;
    UpdateKind kind{};

    bool operator==(const EnemyUpdate&) const = default;
};

/// Stands for the tick of the last word on a slot when there has been none. It is long before any tick.
constexpr Ticks never_heard{-1'000'000};

/// A page is one datagram's share of a tick's state. It says nothing about what it leaves out.
struct Page {
    std::uint32_t epoch = 0;
    Ticks tick;
    std::uint32_t applied_input = 0; ///< The last of this client's inputs that the tick reflects.
    std::uint32_t block_count = 0;   ///< No enemy is in a later block.
    std::vector<Span<Enemy>> blocks;
    std::optional<Docking> docking;
    std::optional<Span<Player>> players;
    std::optional<Span<Telegraph>> telegraphs;
    std::optional<Span<Projectile>> projectiles;
    std::optional<Span<Drop>> drops;
    Run<std::uint8_t> props;
    Run<RoomState> rooms;
    std::vector<NumberedEvent> events;
    std::vector<std::uint8_t> packed; ///< More of the above, which only a Decoder can unpack.
    bool primer = false;              ///< The page is only a baseline for later ones, and is not shown.
    std::uint32_t number = 0;         ///< Each connection counts from 1.
    bool thinned = false;             ///< Its telegraphs, projectiles and drops are only the nearest.
    std::vector<EnemyUpdate> updates; ///< In no order. They travel only in `packed`.

    bool operator==(const Page&) const = default;
};

} // namespace skerry::replica
