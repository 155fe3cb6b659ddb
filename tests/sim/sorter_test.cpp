#include "server/enemy/motion/grid.hpp"
#include "server/enemy/sorter.hpp"
#include "shared/core/random.hpp"
#include "shared/world/tile_map.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {

namespace {

/// Enemies that have only an id and a key, in two arrays.
struct KeyedEnemies {
    KeyedEnemies(int count, std::int64_t spread, Random& random) {
        for (int i = 0; i < count; ++i) {
            add(random.below(spread));
        }
        sorter.plan(ids, [&](enemy::Index i) { return keys[i].first; });
    }

    void add(std::uint32_t key) {
        ids.push_back(table.next_id());
        keys.emplace_back(key, ids.back());
        table.add(ids.back(), static_cast<enemy::Index>(ids.size() - 1));
    }

    void remove(enemy::Index i) {
        table.move(ids.back(), i);
        table.remove(ids[i]);
        ids[i] = ids.back();
        keys[i] = keys.back();
        ids.pop_back();
        keys.pop_back();
    }

    void advance(std::size_t count) {
        const auto swaps = sorter.advance(count, ids, table);
        REQUIRE(swaps.size() <= count);
        for (const auto& [from, to] : swaps) {
            std::swap(keys[from], keys[to]);
        }
        REQUIRE(std::ranges::equal(ids, keys, {}, {}, [](const auto& key) { return key.second; }));
        REQUIRE(std::ranges::all_of(ids, [&](const ActorId& id) { return &ids.at(table.find(id)) == &id; }));
    }

    enemy::ActorTable table;
    enemy::Sorter sorter;
    std::vector<ActorId> ids;
    std::vector<std::pair<std::uint32_t, ActorId>> keys;
};

} // namespace

TEST_CASE("the sorter reaches the order of the keys in steps of any size, and equal keys keep theirs") {
    Random random{13};
    for (int count = 0; count < 120; ++count) {
        KeyedEnemies enemies(count, count % 2 == 0 ? 10 : enemy::Sorter::most_keys, random);
        const int step = random.between(1, 130);
        for (int done = 0; done < count; done += step) {
            enemies.advance(step);
        }
        REQUIRE(std::ranges::is_sorted(enemies.keys));
    }
}

TEST_CASE("enemies who come and go during a sort leave the rest in order") {
    Random random{14};
    KeyedEnemies enemies(1000, enemy::Sorter::most_keys, random);
    constexpr int steps = 20;
    for (int step = 0; step < steps; ++step) {
        enemies.remove(random.below(std::ssize(enemies.ids)));
        enemies.add(0);
        enemies.advance(1000 / steps);
    }
    int out_of_order = 0;
    for (std::size_t i = 1; i < enemies.keys.size(); ++i) {
        out_of_order += enemies.keys[i].first < enemies.keys[i - 1].first ? 1 : 0;
    }
    CHECK(out_of_order <= steps + 1);
}

TEST_CASE("the sorter has a key for the last cell of the largest map") {
    enemy::motion::Grid grid;
    grid.reset(world::max_map_size, world::max_map_size);
    CHECK(grid.order_of({INT32_MAX, INT32_MAX}) < enemy::Sorter::most_keys);
}

} // namespace skerry::test
