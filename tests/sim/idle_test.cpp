#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

#include <set>

namespace skerry::test {
namespace {

struct Patrol : Arena {
    Patrol() {
        land().patrols = {{"round", {at(10, 10), at(30, 10), at(30, 20)}}};
        place(chaser(), at(10, 10));
        land().placements[0].patrol = 0;
    }
};

struct Mimic : Arena {
    Mimic() {
        content.models[0].clips = {{"reveal", secs(1)}, {"hide", secs(0.5)}};
        enemy::defs::Enemy kind = chaser();
        kind.idle = Phase::disguised;
        kind.clips = {.display = world::ClipId{0}, .hide = world::ClipId{1}};
        place(kind, at(20, 15));
        join(at(16, 15));
        run(secs(1));
        REQUIRE(enemy().phase == Phase::disguised);
        walk_to(first_seat, at(16.6, 15));
        REQUIRE(until_phase(0, Phase::display, secs(0.5)));
    }
};

} // namespace

TEST_CASE_FIXTURE(Patrol, "a patroller walks its path round and round, and round a wall") {
    lay(Tile::wall, {20, 7, 21, 13});
    for (const Vec2 point : {at(30, 10), at(30, 20), at(10, 10), at(30, 10)}) {
        CHECK(until([&] { return within(enemy().at, point, one_u); }, secs(25)));
    }
    CHECK(enemy().phase == Phase::patrol);
}

TEST_CASE_FIXTURE(Patrol, "a patroller's post is where it left its patrol") {
    join(at(29, 6));
    REQUIRE(until_phase(0, Phase::approach));
    const Vec2 left = enemy().post;
    CHECK(left.x > 24000);
    run(secs(1));
    command(sim::Leave{first_seat});
    REQUIRE(until_phase(0, Phase::patrol));
    CHECK(within(enemy().at, left, one_u));
}

TEST_CASE_FIXTURE(Patrol, "a follower keeps up with its patrolling leader") {
    place(chaser(), at(9, 11), 0, 0);
    run(secs(30), [&] { REQUIRE(within(enemy(1).at, enemy(0).at, 3500)); });
}

TEST_CASE_FIXTURE(
    Arena, "a wanderer strays only near its post, looks about, and now and then looks busy for 2 to 7 s") {
    enemy::defs::Enemy kind = chaser();
    kind.idle = Phase::wander;
    place(kind, at(20, 15));
    step();
    CHECK(enemy().at != at(20, 15));
    std::set<int> octants;
    for (int round = 0; round < 4; ++round) {
        REQUIRE(until(
            [&] {
                REQUIRE(within(enemy().at, at(20, 15), 3000));
                octants.insert(enemy().facing.turns / 8192);
                return enemy().phase == Phase::look_busy;
            },
            secs(120)));
        const Vec2 stood = enemy().at;
        CHECK(Range<Ticks>{secs(2), secs(7)}.holds(rest_of_phase(0)));
        CHECK(enemy().at == stood);
        CHECK(enemy().phase == Phase::wander);
    }
    CHECK(octants.size() >= 6);
}

TEST_CASE("a wanderer with nothing ahead within 25 u never looks busy") {
    Arena arena(80, 80);
    enemy::defs::Enemy kind = chaser();
    kind.idle = Phase::wander;
    arena.place(kind, at(40, 40));
    arena.run(secs(120), [&] { REQUIRE(arena.enemy().phase == Phase::wander); });
}

TEST_CASE_FIXTURE(Arena, "an enemy that looks busy enters combat on the first tick that a behavior holds") {
    enemy::defs::Enemy kind = chaser();
    kind.idle = Phase::wander;
    place(kind, at(20, 15));
    REQUIRE(until_phase(0, Phase::look_busy, secs(120)));
    join(enemy().at + at(3, 0));
    step();
    CHECK(enemy().phase == Phase::approach);
}

TEST_CASE_FIXTURE(Mimic, "a disguised enemy hides again if its target backs off in mid-reveal") {
    walk_to(first_seat, at(14.5, 15));
    REQUIRE(until_phase(0, Phase::disguised, secs(0.9)));
    CHECK(enemy().clip == "hide");
    run(secs(2));
    CHECK(enemy().phase == Phase::disguised);
    CHECK(enemy().at == at(20, 15));
}

TEST_CASE_FIXTURE(Mimic, "once out of its disguise an enemy stays out") {
    REQUIRE(until_phase(0, Phase::approach));
    command(sim::Leave{first_seat});
    CHECK(until_phase(0, Phase::guard));
}

TEST_CASE_FIXTURE(Mimic, "a disguised enemy that is hit does not hide again") {
    hit(0, 1);
    walk_to(first_seat, at(12, 15));
    rest_of_phase(0);
    CHECK(enemy().phase == Phase::approach);
}

TEST_CASE_FIXTURE(Arena, "enemies that never move are not spawned on one another") {
    enemy::defs::Enemy rooted = watcher();
    rooted.speed = {};
    place(rooted, at(20, 15));
    place(rooted, at(20, 15));
    CHECK_FALSE(world::overlap(enemy(0).at, enemy(1).at, 800));
}

} // namespace skerry::test
