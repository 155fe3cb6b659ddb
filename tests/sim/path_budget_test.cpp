#include "server/enemy/motion/navigator.hpp"
#include "server/sim/world.hpp"
#include "shared/core/random.hpp"
#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

#include <set>

namespace skerry::test {
namespace {

using enemy::motion::Journey;
using enemy::motion::lattice;
using enemy::motion::Navigator;

/// Every point of the lattice that the body can get to, found the slow way.
std::set<std::pair<Length, Length>> flood(const world::TileMap& map, const Journey& journey) {
    std::set<std::pair<Length, Length>> seen{{journey.from.x, journey.from.y}};
    for (std::vector<Vec2> open{journey.from}; !open.empty();) {
        const Vec2 from = open.back();
        open.pop_back();
        for (const Vec2 step : {Vec2{lattice, 0}, Vec2{-lattice, 0}, Vec2{0, lattice}, Vec2{0, -lattice}}) {
            const Vec2 to = from + step;
            if (map.fits(to, journey.half_size, journey.barriers) && seen.emplace(to.x, to.y).second) {
                open.push_back(to);
            }
        }
    }
    return seen;
}

enemy::defs::Enemy path_finder() {
    enemy::defs::Enemy kind = brawler();
    kind.behaviors[0].when.line_of_sight = true;
    kind.behaviors[1].path = enemy::defs::Path::graph;
    kind.leash_radius = 500000;
    kind.immune_to_hurt = true;
    return kind;
}

/// A hundred chase the first player from far off. The last enemy has a short way round a wall to the second,
/// and comes last in the order of thinking too.
void check_the_short_path_is_found(Arena& arena) {
    arena.content.rules.ai.de_aggro_time = secs(1000);
    arena.lay(Tile::wall, {110, 104, 111, 112});
    for (int i = 0; i < 100; ++i) {
        arena.place(path_finder(), {(30 + i % 10 * 2) * one_u, (4 + i / 10 * 2) * one_u});
    }
    const std::uint32_t last = arena.place(path_finder(), at(112, 108));
    arena.join(at(65, 3));
    arena.join(at(109, 108));
    arena.step();
    for (const sim::EnemyReport& each : arena.seen().enemies) {
        arena.command(sim::Damage{each.id, each.index == last ? second_seat : first_seat, 1});
    }
    CHECK(arena.until([&] { return std::abs(arena.enemy(last).at.y - 108000) > 300; }, secs(0.3)));
}

} // namespace

TEST_CASE("whether a place can be reached is known without a search, for any body, as the map changes") {
    Navigator navigator;
    int reachable = 0;
    int cut_off = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random{core::scramble(seed)};
        world::TileMap map(16, 14, Tile::floor);
        for (int i = random.between(5, 70); i > 0; --i) {
            const std::int32_t x = random.between(0, 15);
            map.set({x, random.between(0, 13)}, i % 2 == 0 ? Tile::wall : Tile::water);
        }
        map.fill({6, 5, 10, 9}, Tile::floor);
        Journey journey{at(8, 7),
                        {},
                        random.between(200, 1300),
                        seed % 4 == 0 ? world::blocks_flyer : world::blocks_walker};
        const auto flooded = flood(map, journey);
        for (int goal = 0; goal < 25; ++goal) {
            navigator.begin_tick();
            journey.to.x = random.between(1, 31) * lattice;
            journey.to.y = random.between(1, 27) * lattice;
            const bool can = navigator.can_reach(map, journey);
            ++(can ? reachable : cut_off);
            if (map.fits(journey.to, journey.half_size, journey.barriers)) {
                REQUIRE(can == flooded.contains({journey.to.x, journey.to.y}));
            }
            REQUIRE(navigator.plan(map, journey)->reachable == can);
        }
    }
    CHECK(reachable > 300);
    CHECK(cut_off > 300);
}

TEST_CASE("the way to a place that is cut off leads as near as it can, and costs only that way") {
    world::TileMap map(200, 200, Tile::floor);
    map.fill({95, 95, 106, 104}, Tile::water);
    map.fill({100, 100, 101, 101}, Tile::floor);
    Navigator navigator;
    Journey journey{at(80, 90), at(100.5, 100.5), 400, world::blocks_walker};
    for (int legs = 0; legs < 10; ++legs) {
        navigator.begin_tick();
        const std::optional<enemy::motion::Leg> leg = navigator.plan(map, journey, 1000);
        REQUIRE(leg.has_value());
        CHECK_FALSE(leg->reachable);
        journey.from = leg->waypoint.value_or(journey.from);
    }
    CHECK(journey.from == at(100.5, 104.5));
}

TEST_CASE("a hundred chasers of an unreachable player do not keep another enemy from its short path") {
    Arena arena(120, 120);
    arena.lay(Tile::water, {60, 0, 70, 8});
    arena.lay(Tile::floor, {64, 2, 66, 4});
    check_the_short_path_is_found(arena);
}

TEST_CASE("a hundred long searches do not keep another enemy from its short path, and are made in turn") {
    Arena arena(120, 120);
    arena.lay(Tile::wall, {60, 0, 61, 30});
    check_the_short_path_is_found(arena);
    // The player is to the north of them all, and the way round is to the south.
    std::set<std::uint32_t> on_their_way;
    CHECK(arena.until(
        [&] {
            for (const sim::EnemyReport& each : arena.seen().enemies) {
                const enemy::Index i = arena.world().table.find(each.id);
                if (arena.world().enemies.intents[i].step.y > 0 && each.index < 100) {
                    on_their_way.insert(each.index);
                }
            }
            return on_their_way.size() == 100;
        },
        secs(4)));
}

} // namespace skerry::test
