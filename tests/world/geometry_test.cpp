#include "shared/core/random.hpp"
#include "shared/world/shape.hpp"
#include "shared/world/tile_map.hpp"

#include <doctest/doctest.h>

namespace skerry::world {
namespace {

TileMap scattered_walls(Random& random) {
    TileMap map(12, 12, Tile::floor);
    for (int i = 0; i < 10; ++i) {
        map.set({random.below(12), random.below(12)}, Tile::wall);
    }
    return map;
}

/// By counting the edges that a ray toward +x crosses.
bool inside(const std::vector<Vec2>& polygon, Vec2 point) {
    bool odd = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 a = polygon[i];
        const Vec2 b = polygon[(i + 1) % polygon.size()];
        if ((a.y > point.y) != (b.y > point.y) && (cross(b - a, point - a) > 0) == (b.y > a.y)) {
            odd = !odd;
        }
    }
    return odd;
}

} // namespace

TEST_CASE("a body may touch a wall but not overlap it, and the map's edge is a wall") {
    TileMap map(10, 10, Tile::floor);
    map.set({5, 5}, Tile::wall);
    CHECK(map.fits({4600, 5500}, 400, blocks_player));
    CHECK_FALSE(map.fits({4601, 5500}, 400, blocks_player));
    CHECK(map.fits({6400, 5500}, 400, blocks_player));
    CHECK_FALSE(map.fits({6399, 5500}, 400, blocks_player));
    CHECK_FALSE(map.fits({399, 5500}, 400, blocks_player));
}

TEST_CASE("water blocks walking only, home blocks enemies only, and a closed gate is a wall") {
    const auto crosses = [](Tile tile, Barriers barriers) {
        TileMap map(9, 3, Tile::floor);
        map.fill({4, 0, 5, 3}, tile);
        return map.passes({1500, 1500}, {7500, 1500}, 400, barriers);
    };
    CHECK_FALSE(crosses(Tile::water, blocks_player));
    CHECK(crosses(Tile::water, blocks_sight));
    CHECK(crosses(Tile::water, blocks_flyer));
    CHECK(crosses(Tile::home, blocks_player));
    CHECK_FALSE(crosses(Tile::home, blocks_walker));
    CHECK_FALSE(crosses(Tile::home, blocks_flyer));
    CHECK(crosses(Tile::open_gate, blocks_walker));
    CHECK_FALSE(crosses(Tile::closed_gate, blocks_sight));
}

TEST_CASE("walls set corner to corner leak no sight") {
    TileMap map(4, 4, Tile::floor);
    map.set({1, 2}, Tile::wall);
    map.set({2, 1}, Tile::wall);
    CHECK_FALSE(map.in_sight({1500, 1500}, {2500, 2500}));
    map.fill({0, 0, 4, 4}, Tile::floor);
    map.set({1, 1}, Tile::wall);
    map.set({2, 2}, Tile::wall);
    CHECK_FALSE(map.in_sight({1500, 2500}, {2500, 1500}));
}

TEST_CASE("a sweep passes exactly when the body fits all the way along it, either way round") {
    Random random{3};
    for (int trial = 0; trial < 1500; ++trial) {
        const TileMap map = scattered_walls(random);
        const Vec2 from{random.between(1000, 11000), random.between(1000, 11000)};
        const Vec2 to = from + Vec2{random.between(-3000, 3000), random.between(-3000, 3000)};
        const Length half_size = random.between(200, 900);
        bool fits_when_slimmer = true;
        bool fits_when_wider = true;
        for (int i = 0; i <= 300; ++i) {
            const Vec2 at = from + scaled(to - from, i, 300);
            fits_when_slimmer = fits_when_slimmer && map.fits(at, half_size - 2, blocks_player);
            fits_when_wider = fits_when_wider && map.fits(at, half_size + 12, blocks_player);
        }
        const bool passes = map.passes(from, to, half_size, blocks_player);
        REQUIRE((passes ? fits_when_slimmer : !fits_when_wider));
        REQUIRE(passes == map.passes(to, from, half_size, blocks_player));
    }
}

TEST_CASE("the quick test of a sweep agrees with the plain one, for lines of any length and slope") {
    Random random{11};
    int clear = 0;
    for (const int obstacles : {0, 6, 60, 900}) {
        TileMap map(230, 170, Tile::floor);
        for (int i = 0; i < obstacles; ++i) {
            const std::int32_t x = random.below(230);
            map.set({x, random.below(170)}, static_cast<Tile>(random.below(count_of<Tile>)));
        }
        for (int trial = 0; trial < 4000; ++trial) {
            // Whole and half tiles make lines that only touch or graze.
            const Length grain = trial % 2 == 0 ? 1 : one_u / 2;
            const auto upto = [&](Length least, Length most) {
                return random.between(least, most) / grain * grain;
            };
            const Vec2 from{upto(0, 230 * one_u), upto(0, 170 * one_u)};
            const Length across = 100 << random.below(12);
            const Length down = 100 << random.below(12);
            const Vec2 to = from + Vec2{upto(-across, across), upto(-down, down)};
            const Length half_size = trial % 3 == 0 ? 0 : upto(0, 2 * one_u);
            const Barriers barriers = trial % 5 == 0 ? blocks_sight : blocks_walker;
            const bool passes = map.passes(from, to, half_size, barriers);
            REQUIRE(passes == map.passes_plainly(from, to, half_size, barriers));
            clear += passes ? 1 : 0;
        }
    }
    CHECK(clear > 4000);
    CHECK(clear < 14000);
}

TEST_CASE("a map's fingerprint follows its tiles and its size, and not how it came by them") {
    TileMap map(20, 10, Tile::floor);
    const std::uint64_t bare = map.fingerprint();
    CHECK(bare != TileMap(10, 20, Tile::floor).fingerprint());
    map.set({3, 4}, Tile::open_gate);
    const std::uint64_t open = map.fingerprint();
    map.set({3, 4}, Tile::closed_gate);
    CHECK(open != bare);
    CHECK(map.fingerprint() != open);
    CHECK(map.present(blocks_walker).bits == blocks_sight.bits);
    map.set({3, 4}, Tile::floor);
    CHECK(map.fingerprint() == bare);
    CHECK(map.present(blocks_walker).bits == Barriers{}.with(Tile::wall).bits);
}

TEST_CASE("open ground is never taken for granted where there is a wall, as tiles come and go") {
    Random random{5};
    world::TileMap map(75, 70, world::Tile::floor);
    const auto anywhere = [&] {
        const Length x = random.between(-one_u, 76 * one_u);
        return Vec2{x, random.between(-one_u, 71 * one_u)};
    };
    int plain = 0;
    for (int round = 0; round < 300; ++round) {
        const world::TileAt wall{random.below(75), random.below(70)};
        map.set(wall, world::Tile::wall);
        for (int look = 0; look < 20; ++look) {
            const Vec2 near = centre_of(wall) + along(random.angle(), 500 * look);
            for (const Vec2 at : {near, anywhere()}) {
                const Length half_size = random.between(0, 2500);
                plain += map.plain_floor(at, half_size) ? 1 : 0;
                REQUIRE((!map.plain_floor(at, half_size) || map.fits(at, half_size, world::blocks_walker)));
            }
            REQUIRE_FALSE(map.in_sight(near, centre_of(wall) + centre_of(wall) - near));
        }
        map.set(wall, world::Tile::floor);
    }
    CHECK(plain > 1000);
    CHECK(map == world::TileMap(75, 70, world::Tile::floor));
}

TEST_CASE("the short cuts over plain floor change no answer, for sweeps of any length, slope and width") {
    // An open gate stops nothing, but is no floor: on a map of them every tile is looked at.
    TileMap floor(300, 200, Tile::floor);
    TileMap gates(300, 200, Tile::open_gate);
    Random random{6};
    for (int wall = 0; wall < 150; ++wall) {
        const TileAt at{random.below(300), random.below(200)};
        floor.set(at, Tile::wall);
        gates.set(at, Tile::wall);
    }
    int passed = 0;
    for (int trial = 0; trial < 20000; ++trial) {
        // On a coarse lattice, sweeps often meet the very corners of tiles.
        const Length grain = trial % 2 == 0 ? 500 : 1;
        const auto any = [&](Length least, Length most) {
            return random.between(least, most) / grain * grain;
        };
        const Vec2 from{any(-one_u, 301 * one_u), any(-one_u, 201 * one_u)};
        const Vec2 to{trial % 5 == 0 ? from.x + any(-2 * one_u, 2 * one_u) : any(-one_u, 301 * one_u),
                      any(-one_u, 201 * one_u)};
        const Length half_size = trial % 3 == 0 ? any(0, 4 * one_u) : 0;
        const bool passes = floor.passes(from, to, half_size, blocks_walker);
        REQUIRE(passes == gates.passes(from, to, half_size, blocks_walker));
        REQUIRE(floor.fits(from, half_size, blocks_walker) == gates.fits(from, half_size, blocks_walker));
        passed += passes ? 1 : 0;
    }
    CHECK(passed > 2000);
    CHECK(passed < 18000);
}

TEST_CASE("an arc hits within its reach plus the target's half-size, and within its half-angle") {
    const Shape arc{ShapeKind::arc, {}, {}, 1500, 400, Angle::from_degrees(45)};
    CHECK(covers(arc, {2300, 0}, 400));
    CHECK_FALSE(covers(arc, {2301, 0}, 400));
    CHECK(covers(arc, along(Angle::from_degrees(44), 1500), 400));
    CHECK_FALSE(covers(arc, along(Angle::from_degrees(46), 1500), 400));
    CHECK(covers(arc, {-300, 0}, 400));
}

TEST_CASE("a shape's outline is where it hits") {
    Random random{4};
    for (int trial = 0; trial < 60; ++trial) {
        const Shape shape{random.coin() ? ShapeKind::arc : ShapeKind::circle,
                          {},
                          random.angle(),
                          random.between(800, 3000),
                          random.coin() ? 0 : 400,
                          Angle::from_degrees(random.between(20, 130)),
                          random.coin() ? 0 : random.between(500, 4000)};
        const std::vector<Vec2> edge = outline(shape);
        for (int i = 0; i < 150; ++i) {
            const Vec2 point = along(random.angle(), random.between(600, bounding_radius(shape) + 300));
            int covered = 0;
            for (const Vec2 nudge : {Vec2{}, Vec2{250, 0}, Vec2{-250, 0}, Vec2{0, 250}, Vec2{0, -250}}) {
                covered += covers(shape, point + nudge, 0) ? 1 : 0;
            }
            // Points near the edge are left out: a polygon cannot follow a curve exactly.
            if (covered == 0 || covered == 5) {
                REQUIRE(inside(edge, point) == (covered == 5));
            }
        }
    }
}

} // namespace skerry::world
