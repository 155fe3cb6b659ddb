#include "server/sim/motion/grid.hpp"
#include "server/sim/sorter.hpp"
#include "shared/core/random.hpp"
#include "shared/world/tile_map.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

namespace skerry::test {

TEST_CASE("the sorter puts each array in the order of the keys, and equal keys keep theirs") {
    Random random{13};
    sim::Sorter sorter;
    for (int round = 0; round < 200; ++round) {
        const std::int64_t spread = round % 2 == 0 ? 10 : sim::Sorter::most_keys;
        std::vector<std::uint32_t> keys(round);
        std::ranges::generate(keys, [&] { return random.below(spread); });
        std::vector<sim::Index> items(keys.size());
        std::iota(items.begin(), items.end(), 0);
        std::vector<sim::Index> expected = items;
        const auto key_of = [&](sim::Index i) { return keys[i]; };
        std::ranges::sort(expected, {}, [&](sim::Index i) { return std::pair(keys[i], i); });

        const bool moves = sorter.sort(static_cast<sim::Index>(keys.size()), key_of);
        REQUIRE(moves == (items != expected));
        if (moves) {
            sorter.apply(std::span(items));
            sorter.apply(std::span(keys));
        }
        REQUIRE(items == expected);
        REQUIRE(std::ranges::is_sorted(keys));
    }
}

TEST_CASE("the sorter has a key for the last cell of the largest map") {
    sim::motion::Grid grid;
    grid.reset(world::max_map_size, world::max_map_size);
    CHECK(grid.order_of({INT32_MAX, INT32_MAX}) < sim::Sorter::most_keys);
}

} // namespace skerry::test
