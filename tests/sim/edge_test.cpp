#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

/// Steers straight, and must touch its target to attack, so it cannot strike across a corner.
enemy::defs::Enemy straight_steerer(Length half_size, Speed speed) {
    enemy::defs::Enemy kind = brawler();
    kind.half_size = half_size;
    kind.speed = speed;
    kind.leash_radius = 30000;
    kind.immune_to_hurt = true;
    kind.attacks[0].range.max = 600;
    kind.behaviors[0].when.line_of_sight = true;
    return kind;
}

/// Provokes the one enemy, and says whether it attacks before it gives up.
bool gets_to_its_target(Arena& arena) {
    arena.step();
    arena.hit(0, 1);
    REQUIRE(arena.until(
        [&] { return arena.count(EventType::telegraph) + arena.count(EventType::leash_reset) > 0; }));
    return arena.count(EventType::telegraph) > 0;
}

/// Turns a place about (15, 15) by quarter turns.
Vec2 turned(Vec2 place, int quarters) {
    for (int i = 0; i < quarters; ++i) {
        place = at(15, 15) + left_of(place - at(15, 15));
    }
    return place;
}

world::TileRect turned(world::TileRect area, int quarters) {
    const world::TileAt a = world::tile_of(turned(at(area.x0, area.y0), quarters));
    const world::TileAt b = world::tile_of(turned(at(area.x1, area.y1), quarters));
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
}

} // namespace

TEST_CASE("a straight steerer of any size gets round a rock or a pond of 3 by 2, however it is placed") {
    int placement = 0;
    for (const Length half_size : {200, 350, 500, 700, 1100, 2000}) {
        for (const world::TileRect rock : {world::TileRect{14, 14, 17, 16}, {14, 14, 16, 17}}) {
            for (const double from : {-1.0, 0.0, 1.3}) {
                for (const double to : {-0.9, 0.0, 0.6}) {
                    const int quarters = placement % 4;
                    const Tile tile = placement++ / 4 % 2 == 0 ? Tile::wall : Tile::water;
                    INFO("half-size ", half_size, ", placement ", placement);
                    const double middle = (rock.x0 + rock.x1) / 2.0;
                    Arena arena(30, 30);
                    arena.lay(tile, turned(rock, quarters));
                    arena.place(straight_steerer(half_size, {4000}), turned(at(middle + from, 20), quarters));
                    arena.join(turned(at(middle + to, from == 0 ? 13.6 : 12.8), quarters));
                    CHECK(gets_to_its_target(arena));
                }
            }
        }
    }
}

TEST_CASE_FIXTURE(Arena, "a slow steerer does not give up while it is getting round a rock") {
    lay(Tile::wall, {14, 14, 17, 16});
    place(straight_steerer(700, {700}), at(15.5, 17));
    join(at(15.5, 13.5));
    CHECK(gets_to_its_target(*this));
    CHECK(now() > content.rules.ai.de_aggro_time + secs(2));
}

TEST_CASE("a straight steerer takes the shorter way round") {
    for (const double x : {14.5, 17.5}) {
        Arena arena;
        arena.lay(Tile::wall, {14, 14, 18, 16});
        arena.place(straight_steerer(400, {4000}), at(x, 18));
        arena.join(at(x, 11));
        arena.step();
        arena.hit(0, 1);
        REQUIRE(arena.until([&] { return arena.enemy().at.y < 15000; }));
        CHECK(std::abs(arena.enemy().at.x - core::from_u(x)) < 1200);
    }
}

TEST_CASE_FIXTURE(Arena, "a straight steerer gets out of a small pocket, and round one rock after another") {
    lay(Tile::wall, {14, 18, 18, 19});
    lay(Tile::wall, {14, 18, 15, 20});
    lay(Tile::wall, {17, 18, 18, 20});
    lay(Tile::water, {13, 13, 19, 15});
    place(straight_steerer(400, {4000}), at(16, 21));
    join(at(16, 12));
    CHECK(gets_to_its_target(*this));
}

TEST_CASE("a long wall or a wide lake defeats a straight steerer, and it gives up") {
    for (const world::TileRect barrier : {world::TileRect{9, 14, 21, 15}, {9, 8, 21, 15}}) {
        for (const Length half_size : {350, 700, 2000}) {
            Arena arena;
            arena.lay(barrier.y0 == 14 ? Tile::wall : Tile::water, barrier);
            arena.place(straight_steerer(half_size, {4000}), at(15, 18));
            arena.join(at(15, barrier.y0 - 1));
            CHECK_FALSE(gets_to_its_target(arena));
        }
    }
}

TEST_CASE_FIXTURE(Arena, "a pack of straight steerers all get round a rock") {
    lay(Tile::wall, {14, 14, 17, 16});
    for (const double x : {14.5, 15.5, 16.5}) {
        place(straight_steerer(350, {4000}), at(x, 18));
    }
    join(at(15.5, 12));
    step();
    for (const std::uint32_t index : {0U, 1U, 2U}) {
        hit(index, 1);
    }
    CHECK(until(
        [&] {
            return std::ranges::all_of(seen().enemies, [](const auto& each) { return each.at.y < 14000; });
        },
        secs(5)));
}

TEST_CASE_FIXTURE(Arena, "an enemy that backs into a corner of the shore slips round it") {
    lay(Tile::water, {22, 0, 40, 15});
    enemy::defs::Enemy kind = bystander();
    kind.behaviors = {{.name = "flee", .move = Move::flee}};
    place(kind, at(20, 15.2));
    join(at(16, 15.2));
    run(secs(1.5));
    CHECK(enemy().at.x > 24000);
}

TEST_CASE("an enemy that circles in never walks straight at its target, among any rocks, and still arrives") {
    enemy::defs::Enemy kind = straight_steerer(450, {3800});
    kind.behaviors[1] = {.name = "arc_in", .move = Move::circle, .path = enemy::defs::Path::graph};
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random{core::scramble(seed)};
        Arena arena(26, 16);
        arena.setup.seed = seed;
        for (int rock = 0; rock < 5; ++rock) {
            const std::int32_t x = random.between(6, 17);
            const std::int32_t y = random.between(3, 11);
            const std::int32_t width = random.between(1, 4);
            arena.lay(rock == 0 ? Tile::water : Tile::wall, {x, y, x + width, y + 5 - width});
        }
        if (seed % 4 == 0) {
            // The only way is a corridor one tile wide, which points straight at the target.
            arena.lay(Tile::wall, {10, 0, 15, 16});
            arena.lay(Tile::floor, {0, 8, 26, 9});
        }
        const Vec2 target = at(3, 8.5);
        arena.place(kind, at(23, 8.5));
        arena.join(target);
        arena.step();
        arena.hit(0, 1);
        Vec2 was = arena.enemy().at;
        REQUIRE(arena.until([&] {
            const Vec2 step = arena.enemy().at - was;
            if (step != Vec2{} && within(angle_of(step), angle_of(target - was), degrees(20))) {
                FAIL("it walked straight from ", was.x, ", ", was.y);
            }
            was = arena.enemy().at;
            return within(was, target, 4000);
        }));
    }
}

TEST_CASE_FIXTURE(Arena, "clear_lane asks about the whole body, where line_of_sight asks about a line") {
    lay(Tile::wall, {18, 10, 19, 15});
    enemy::defs::Enemy kind = bystander();
    kind.behaviors = {{.name = "clear", .when = {.clear_lane = true}},
                      {.name = "seen", .when = {.line_of_sight = true}}};
    place(kind, at(20, 15.2));
    join(at(15, 15.2));
    run(secs(0.5));
    CHECK(enemy().behavior->name == "seen");
    CHECK(inspect().behaviors[0].why == "terrain is in its lane");
    walk_to(first_seat, at(15, 18));
    run(secs(1));
    CHECK(enemy().behavior->name == "clear");
}

} // namespace skerry::test
