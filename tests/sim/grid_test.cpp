#include "server/enemy/motion/crowd.hpp"
#include "shared/core/random.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

using enemy::Index;
using enemy::motion::Bodies;
using enemy::motion::Grid;
using enemy::motion::SpotWanted;

/// On a coarse lattice, so that bodies often touch and tie.
Vec2 lattice_point(Random& random, Vec2 about, std::int32_t spread) {
    const Length x = random.between(-spread, spread) * 50;
    return about + Vec2{x, random.between(-spread, spread) * 50};
}

Index add_body(Bodies& bodies, Vec2 at, Length half_size) {
    return bodies.add({at, half_size, static_cast<ActorId>(bodies.size() + 1)}, 0);
}

bool touches_nobody(const Bodies& bodies, Vec2 at, Length half_size) {
    for (Index i = 0; i < bodies.size(); ++i) {
        if (bodies.blocks_enemies(i) && world::overlap(at, bodies.at[i], half_size + bodies.half_size[i])) {
            return false;
        }
    }
    return true;
}

/// Tries every spot against every body, ring by ring.
std::optional<Vec2> nearest_spot_plainly(const SpotWanted& wanted, const Bodies& bodies,
                                         const world::TileMap& map) {
    std::optional<Vec2> best;
    const auto consider = [&](std::int32_t column, std::int32_t row) {
        const Vec2 offset{column * 100, row * 100};
        const Vec2 at = wanted.near + offset;
        if ((!best || dot(offset, offset) < dot(*best, *best)) &&
            touches_nobody(bodies, at, wanted.half_size + *wanted.gap) &&
            map.fits(at, wanted.half_size, wanted.barriers) &&
            (!map.fits(wanted.near, 0, wanted.barriers) || map.passes(wanted.near, at, 0, wanted.barriers))) {
            best = offset;
        }
    };
    consider(0, 0);
    for (std::int32_t ring = 1; ring * 100 <= wanted.furthest; ++ring) {
        for (std::int32_t i = -ring; i < ring; ++i) {
            consider(ring, i);
            consider(-ring, -i);
            consider(-i, ring);
            consider(i, -ring);
        }
    }
    return best ? std::optional(wanted.near + *best) : std::nullopt;
}

} // namespace

TEST_CASE("the grid lists each body once and where it is, as heaps form and part, and indexes change") {
    Random random{12};
    Grid grid;
    grid.reset(100, 100);
    std::vector<world::Body> bodies;
    const auto anywhere = [&] { return lattice_point(random, {65536, 65536}, random.coin() ? 20 : 300); };
    for (Index i = 0; i < 180; ++i) {
        bodies.push_back({anywhere(), i % 10 == 0 ? 3000 : 300});
        grid.add(bodies.back().at, bodies.back().half_size);
    }
    for (int round = 0; round < 600; ++round) {
        const Index moved = random.below(std::ssize(bodies));
        bodies[moved].at = anywhere();
        grid.move(moved, bodies[moved].at, bodies[moved].half_size);
        const Index other = random.below(std::ssize(bodies));
        std::swap(bodies[moved], bodies[other]);
        grid.exchange(moved, other);
        if (round % 10 == 0) {
            bodies[other] = bodies.back();
            bodies.pop_back();
            grid.remove(other);
        }

        const Vec2 at = anywhere();
        std::vector<int> times_listed(bodies.size());
        grid.near(at, one_u, [&](Index i) { ++times_listed.at(i); });
        for (Index i = 0; i < bodies.size(); ++i) {
            if (world::overlap(at, bodies[i].at, one_u + bodies[i].half_size)) {
                REQUIRE(times_listed[i] == 1);
            }
        }
    }
}

TEST_CASE("the grid holds more bodies, in more cells, than 16 bits can count") {
    constexpr std::int32_t side = 260;
    const auto place_of = [](std::int32_t i) { return Vec2{i % side * 2800 + 1400, i / side * 2800 + 1400}; };
    Grid grid;
    grid.reset(world::max_map_size, world::max_map_size);
    for (std::int32_t i = 0; i < side * side; ++i) {
        grid.add(place_of(i), 300);
    }
    for (const std::int32_t i : {0, 65535, 65536, side * side - 1}) {
        std::vector<Index> found;
        grid.near(place_of(i), 0, [&](Index near) { found.push_back(near); });
        CHECK(found == std::vector{static_cast<Index>(i)});
    }
}

TEST_CASE("a body that lands on one beside a heap unsettles it, each time that it has settled") {
    const world::TileMap map(30, 30, world::Tile::floor);
    Bodies bodies;
    bodies.grid.reset(map.width(), map.height());
    const Index bystander = add_body(bodies, {16400, 16400}, 200);
    for (int i = 0; i < 200; ++i) {
        add_body(bodies, {14300, 14300}, 200);
    }
    enemy::motion::Crowd crowd;
    for (int round = 0; round < 2; ++round) {
        crowd.move(bodies, std::vector<enemy::motion::Intent>(bodies.size()), {map, {}}, {});
        bodies.unsettled[bystander] = 0;
        const Index newcomer = add_body(bodies, {16500, 16500}, 200);
        CHECK(bodies.unsettled[bystander] > 0);
        CHECK(bodies.unsettled[newcomer] > 0);
    }
}

TEST_CASE("the nearest spot is the one that trying every spot finds") {
    Random random{5};
    int moved = 0;
    int refused = 0;
    for (int round = 0; round < 40; ++round) {
        world::TileMap map(40, 40, world::Tile::floor);
        map.fill({random.between(16, 22), random.between(16, 22), 23, 23}, world::Tile::wall);
        Bodies bodies;
        bodies.grid.reset(map.width(), map.height());
        for (int left = random.between(1, 40); left > 0; --left) {
            const Index i = add_body(bodies, lattice_point(random, {20000, 20000}, 50),
                                     round % 4 == 0 && left == 1 ? 4000 : random.between(4, 16) * 50);
            bodies.set_solidity(i, left % 7 == 0 ? enemy::motion::Solidity::corpse
                                                 : enemy::motion::Solidity::solid);
        }
        const SpotWanted wanted{.near = lattice_point(random, {20000, 20000}, 20),
                                .half_size = 350,
                                .barriers = world::blocks_walker,
                                .gap = round % 2 * 100,
                                .furthest = round % 8 == 0 ? 7000 : 2000};
        const std::optional<Vec2> spot = nearest_spot(wanted, bodies, {map, {}});
        REQUIRE(spot == nearest_spot_plainly(wanted, bodies, map));
        moved += spot && *spot != wanted.near ? 1 : 0;
        refused += spot ? 0 : 1;
    }
    CHECK(moved > 10);
    CHECK(refused > 0);
}

TEST_CASE("a spot that is wanted on a heap is clear of all of it") {
    const world::TileMap map(40, 40, world::Tile::floor);
    Random random{6};
    Bodies bodies;
    bodies.grid.reset(map.width(), map.height());
    for (int i = 0; i < 800; ++i) {
        add_body(bodies, lattice_point(random, {20000, 20000}, 30), 400);
    }
    const std::optional<Vec2> spot =
        nearest_spot({{20000, 20000}, 400, world::blocks_walker, 0}, bodies, {map, {}});
    REQUIRE(spot);
    CHECK(touches_nobody(bodies, *spot, 400));
    CHECK(within(*spot, {20000, 20000}, 4 * one_u));
}

} // namespace skerry::test
