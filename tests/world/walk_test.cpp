#include "shared/world/player.hpp"

#include <doctest/doctest.h>

#include <vector>

namespace skerry::world {
namespace {

struct Walker {
    TileMap map{40, 20, Tile::floor};
    PlayerMotion motion{.at = {10000, 10000}};
    Ability ability;
    std::vector<Body> enemies;

    Began once(const Input& input) { return walk(motion, input, ability, {}, map, enemies); }
    void hold(const Input& input, int ticks) {
        for (int i = 0; i < ticks; ++i) {
            once(input);
        }
    }
};

} // namespace

TEST_CASE_FIXTURE(Walker, "a player walks 5 u a second, and no faster on a diagonal or with a forged stick") {
    hold({.move_x = 127}, 30);
    CHECK(motion.at.x == doctest::Approx(15000).epsilon(0.001));
    const Vec2 from = motion.at;
    hold({.move_x = -128, .move_y = -128}, 30);
    CHECK(length(motion.at - from) == doctest::Approx(5000).epsilon(0.005));
}

TEST_CASE_FIXTURE(Walker, "a dodge lasts 0.4 s at speed 8 and is ready again after 0.9 s") {
    CHECK(once({.aim = Angle::from_degrees(90), .dodge = true}).dodge);
    hold({}, 20);
    CHECK(motion.at == Vec2{10000, 10000 + 12 * 267});
    int waited = 21;
    while (!once({.dodge = true}).dodge) {
        ++waited;
    }
    CHECK(waited == 27);
}

TEST_CASE_FIXTURE(Walker, "a held strike swings every 14 ticks, and never during a dodge") {
    int swings = 0;
    for (int i = 0; i < 140; ++i) {
        swings += once({.strike = true}).strike ? 1 : 0;
    }
    CHECK(swings == 10);
    CHECK_FALSE(once({.strike = true, .dodge = true}).strike);
}

TEST_CASE_FIXTURE(Walker, "a player stops against a wall and slides along it") {
    map.fill({11, 0, 12, 20}, Tile::wall);
    hold({.move_x = 90, .move_y = 90}, 20);
    CHECK(motion.at.x == 10600);
    CHECK(motion.at.y > 12000);
}

TEST_CASE_FIXTURE(Walker, "a player glides along a shore that runs in steps, no faster than they walk") {
    for (int step = 0; step < 5; ++step) {
        map.fill({11 + 2 * step, 0, 40, 11 + step}, Tile::water);
    }
    motion.at.y = 10400;
    for (int i = 0; i < 90; ++i) {
        const Vec2 was = motion.at;
        once({.move_x = 127});
        REQUIRE(length(motion.at - was) <= 167);
        REQUIRE(length(motion.at - was) > 110);
        REQUIRE(map.fits(motion.at, 400, blocks_player));
    }
    CHECK(motion.at.y == 15400);
}

TEST_CASE("a player slips round a corner that they clip, from any side, but not round the face of a wall") {
    for (const Vec2 ahead : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        for (const Length aside : {-1399, -1000, -999, 0, 999, 1000, 1399}) {
            Walker walker;
            walker.map.fill({9, 9, 11, 11}, Tile::wall);
            const Vec2 from = Vec2{10000, 10000} - scaled(ahead, 2000, 1) + scaled(left_of(ahead), aside, 1);
            walker.motion.at = from;
            walker.hold({.move_x = static_cast<std::int8_t>(127 * ahead.x),
                         .move_y = static_cast<std::int8_t>(127 * ahead.y)},
                        20);
            CHECK((walker.motion.at == from + scaled(ahead, 600, 1)) == (std::abs(aside) < 1000));
        }
    }
}

TEST_CASE_FIXTURE(Walker, "a player does not slip along a straight shore, or into a body") {
    SUBCASE("a straight shore") {
        map.fill({11, 0, 40, 20}, Tile::water);
    }
    SUBCASE("a body") {
        map.fill({11, 0, 40, 10}, Tile::water);
        enemies = {{{10600, 10800}, 400, ActorId{1}}};
    }
    hold({.move_x = 127}, 20);
    CHECK(motion.at == Vec2{10600, 10000});
}

TEST_CASE_FIXTURE(Walker, "a player who cannot act goes nowhere and starts nothing") {
    ability = {Ratio{0}, false};
    const Began began = once({.move_x = 127, .strike = true, .dodge = true});
    CHECK(motion.at == Vec2{10000, 10000});
    CHECK_FALSE(began.dodge);
    CHECK_FALSE(began.strike);
}

TEST_CASE_FIXTURE(Walker, "a player overlapped by an enemy may back out but not go deeper") {
    enemies = {{{10300, 10100}, 400, ActorId{1}}};
    hold({.move_x = 90, .move_y = 90}, 5);
    CHECK(motion.at == Vec2{10000, 10000});
    hold({.move_x = -127}, 5);
    CHECK_FALSE(overlap(motion.at, enemies[0].at, 800));
}

TEST_CASE_FIXTURE(Walker, "a player backing out of an overlap is blocked by a second enemy, and by a wall") {
    enemies = {{{10300, 10000}, 400, ActorId{1}}, {{9100, 10000}, 400, ActorId{2}}};
    hold({.move_x = -127}, 5);
    CHECK(motion.at == Vec2{9900, 10000});
    motion.at.y = 10500;
    enemies[0].at.y = 10500;
    map.fill({0, 11, 40, 12}, Tile::wall);
    hold({.move_y = 127}, 5);
    CHECK(motion.at == Vec2{9900, 10600});
}

} // namespace skerry::world
