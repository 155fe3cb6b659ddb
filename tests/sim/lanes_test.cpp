#include "server/enemy/motion/grid.hpp"
#include "server/enemy/motion/neighbour_batch.hpp"
#include "shared/core/random.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

using enemy::Index;
using enemy::motion::Bucket;

/// On a coarse lattice, so that bodies often touch and tie.
Vec2 lattice_point(Random& random, Vec2 about, std::int32_t spread) {
    const Length x = random.between(-spread, spread) * 50;
    return about + Vec2{x, random.between(-spread, spread) * 50};
}

/// In order of id, which is the order in which the two movers break ties alike.
std::vector<world::Body> bodies_round(Random& random, Vec2 at, Length half_size) {
    std::vector<world::Body> bodies;
    for (const auto count = static_cast<std::size_t>(random.between(1, 8)); bodies.size() < count;) {
        const Vec2 place = lattice_point(random, at, 24);
        const world::Body body{place, random.between(4, 14) * 50, static_cast<ActorId>(bodies.size() + 1)};
        if (!world::overlap(at, body.at, half_size + body.half_size)) {
            bodies.push_back(body);
        }
    }
    return bodies;
}

std::vector<Index> blockers_in(const enemy::motion::Grid& grid, Vec2 at, Length reach) {
    std::vector<Index> found;
    const auto list = [&](Index index) { found.push_back(index); };
    enemy::motion::Matches matches;
    grid.buckets_near(at, reach, 0, [&](const Bucket& bucket) {
        matches.note(bucket, bucket.half_size > 0);
        if (matches.full()) {
            matches.take(list);
        }
    });
    matches.take(list);
    return found;
}

} // namespace

TEST_CASE("a short move among a few bodies ends the same in lanes as a body at a time") {
    const world::TileMap map(100, 100, world::Tile::floor);
    Random random{11};
    int stopped = 0;
    for (int round = 0; round < 3000; ++round) {
        const Vec2 at = lattice_point(random, {65536, 65536}, 100);
        const Length half_size = random.between(4, 8) * 50;
        const std::vector<world::Body> bodies = bodies_round(random, at, half_size);
        const Vec2 step = lattice_point(random, {}, 5);
        const world::Axis first = random.coin() ? world::Axis::x : world::Axis::y;

        const enemy::motion::NeighbourBatch batch(at, half_size, bodies);
        REQUIRE_FALSE(batch.overlaps_any());
        enemy::motion::BatchMover quick(batch);
        world::Mover general(at, half_size, map, {}, bodies);
        const world::Body* const on_first = quick.advance(first, part(step, first)).body;
        const world::Body* const on_second = quick.advance(other(first), part(step, other(first))).body;
        general.advance(step, first);
        REQUIRE(quick.at() == general.at());
        REQUIRE((on_first != nullptr ? on_first : on_second) == general.first_touched());
        REQUIRE(on_first == general.stop(first).body);
        REQUIRE(on_second == general.stop(other(first)).body);
        stopped += general.at() != at + step ? 1 : 0;
    }
    CHECK(stopped > 500);
}

TEST_CASE("what is done by the processor's own instructions is what the portable code does") {
    Random random{12};
    for (int round = 0; round < 1000; ++round) {
        enemy::motion::Lanes offsets{};
        enemy::motion::Lanes weights{};
        for (std::size_t lane = 0; lane < enemy::motion::lane_count; ++lane) {
            offsets[lane] = static_cast<std::int16_t>(random.between(-181, 181));
            weights[lane] = static_cast<std::int16_t>(random.between(0, 181));
        }
        REQUIRE(enemy::motion::lane_bits(offsets > 0) == enemy::motion::portable_lane_bits(offsets > 0));
        const enemy::motion::WideLanes own = enemy::motion::pair_products(offsets, weights);
        const enemy::motion::WideLanes portable = enemy::motion::portable_pair_products(offsets, weights);
        for (std::size_t pair = 0; pair < enemy::motion::lane_count / 2; ++pair) {
            REQUIRE(int{own[pair]} == int{portable[pair]});
        }
    }
}

TEST_CASE("the grid lists each body once and where it is, as heaps form and part") {
    Random random{12};
    enemy::motion::Grid grid;
    grid.reset(100, 100);
    std::vector<world::Body> bodies;
    const auto anywhere = [&] { return lattice_point(random, {65536, 65536}, random.coin() ? 20 : 300); };
    for (Index i = 0; i < 120; ++i) {
        bodies.push_back({anywhere(), i % 10 == 0 ? 3000 : 300});
        grid.add(bodies.back().at, bodies.back().half_size, i % 3 != 0);
    }
    for (int round = 0; round < 600; ++round) {
        const Index moved = random.below(std::ssize(bodies));
        bodies[moved].at = anywhere();
        grid.move(moved, bodies[moved].at, bodies[moved].half_size);

        const Vec2 at = anywhere();
        std::vector<Index> listed;
        grid.near(at, one_u, [&](Index i) { listed.push_back(i); });
        const std::vector<Index> blockers = blockers_in(grid, at, one_u);
        for (Index i = 0; i < bodies.size(); ++i) {
            if (world::overlap(at, bodies[i].at, one_u + bodies[i].half_size)) {
                REQUIRE(std::ranges::count(listed, i) == 1);
                REQUIRE(std::ranges::count(blockers, i) == (i % 3 != 0 ? 1 : 0));
            }
        }
    }
}

} // namespace skerry::test
