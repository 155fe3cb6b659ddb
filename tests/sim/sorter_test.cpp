#include "server/enemy/motion/grid.hpp"
#include "server/enemy/sorter.hpp"
#include "shared/core/random.hpp"
#include "shared/world/tile_map.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

namespace skerry::test {

TEST_CASE("the sorter puts each array in the order of the keys, and equal keys keep theirs") {
    Random random{13};
    enemy::Sorter sorter;
    for (int round = 0; round < 200; ++round) {
        const std::int64_t spread = round % 2 == 0 ? 10 : enemy::Sorter::most_keys;
        std::vector<std::uint32_t> keys(round);
        std::ranges::generate(keys, [&] { return random.below(spread); });
        std::vector<enemy::Index> items(keys.size());
        std::iota(items.begin(), items.end(), 0);
        std::vector<enemy::Index> expected = items;
        const auto key_of = [&](enemy::Index i) { return keys[i]; };
        std::ranges::sort(expected, {}, [&](enemy::Index i) { return std::pair(keys[i], i); });

        const bool moves = sorter.sort(static_cast<enemy::Index>(keys.size()), key_of);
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
    enemy::motion::Grid grid;
    grid.reset(world::max_map_size, world::max_map_size);
    CHECK(grid.order_of({INT32_MAX, INT32_MAX}) < enemy::Sorter::most_keys);
}

} // namespace skerry::test
