#pragma once

#include "shared/capture/ticks/enemies.hpp"
#include "shared/replica/packed/forecast.hpp"

// A tick record, in order:
//
//   number     0 for a key tick, or else how many ticks later than the record before this one is
//   numbers    only in a key tick: the epoch and the tick
//   section    the land: the docking, props and rooms; or nothing if they are as they were
//   section    the events: for each, its type and its changes from the event before
//   lists      the players, telegraphs, projectiles, drops and enemies
//
// A reader ignores anything after that.

namespace skerry::capture::ticks {

/// Expects of an item what a residual page does, one tick on.
template <typename Listed>
struct ItemModel {
    using Item = Listed;
    using Kept = Listed;

    static Item& item_in(Kept& kept) { return kept; }
    static auto& columns_in(auto& item) { return item; }
    static void set_key(Item& item, std::uint32_t key) {
        if constexpr (std::is_same_v<Item, replica::Player>) {
            item.seat = static_cast<Seat>(key);
        } else {
            item.id = key;
        }
    }

    void forecast(const Kept& before, Kept& now) const {
        now = replica::packed::forecast(before, tick - one_tick, tick);
    }
    static void learn(const Kept& /*before*/, const Kept& /*now*/) {}

    Ticks tick;
};

/// Holds what the writer and the reader both remember of the latest tick.
struct TickLists {
    std::uint32_t epoch = 0;
    std::optional<Ticks> tick; ///< It is absent while there is nothing to build on.
    EditedList<ItemModel<replica::Player>> players;
    EditedList<ItemModel<replica::Telegraph>> telegraphs;
    EditedList<ItemModel<replica::Projectile>> projectiles;
    EditedList<ItemModel<replica::Drop>> drops;
    EnemyList enemies;

    /// Calls `visit` with each list but the enemies, and with the same list of a State or of a Page.
    void for_each_list(auto& whole, auto visit) {
        visit(players, whole.players);
        visit(telegraphs, whole.telegraphs);
        visit(projectiles, whole.projectiles);
        visit(drops, whole.drops);
    }

    void begin(Ticks now, bool key) {
        tick = players.model.tick = telegraphs.model.tick = projectiles.model.tick = drops.model.tick = now;
        if (key) {
            players.clear();
            telegraphs.clear();
            projectiles.clear();
            drops.clear();
            enemies.clear();
        }
    }
};

} // namespace skerry::capture::ticks
