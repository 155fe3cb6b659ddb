#include "server/enemy/motion/crowd.hpp"
#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <sstream>

namespace skerry::test {
namespace {

using enemy::Index;

/// Motion alone, with no AI: each body repeats the step that it was given.
struct Crowd {
    world::TileMap map{60, 60, Tile::floor};
    enemy::motion::Bodies bodies;
    std::vector<enemy::motion::Intent> intents;
    std::vector<world::Body> players;
    enemy::motion::CrowdRules rules;
    enemy::motion::Crowd storage;

    Crowd() { bodies.grid.reset(map.width(), map.height()); }

    Index add(Vec2 where, Vec2 step = {}, Length half_size = 400) {
        intents.push_back({.step = step, .drive = enemy::motion::Drive::walk});
        return bodies.add({where, half_size, static_cast<ActorId>(bodies.size() + 1)}, 0);
    }

    void tick(int times = 1) {
        for (int i = 0; i < times; ++i) {
            storage.move(bodies, intents, {map, players}, rules);
        }
    }

    bool overlap(Index a, Index b) const {
        return world::overlap(bodies.at[a], bodies.at[b], bodies.half_size[a] + bodies.half_size[b]);
    }

    int overlaps() const {
        int found = 0;
        for (Index a = 0; a < bodies.size(); ++a) {
            for (Index b = 0; b < a; ++b) {
                found += overlap(a, b) ? 1 : 0;
            }
        }
        return found;
    }
};

/// Checks one body's move against every other body, which stood still for it.
void assert_lawful(const Crowd& crowd, Index mover, Vec2 from) {
    const Vec2 to = crowd.bodies.at[mover];
    RC_ASSERT(crowd.map.fits(to, crowd.bodies.half_size[mover], world::blocks_walker));
    for (Index other = 0; other < crowd.bodies.size() && to != from; ++other) {
        const Length half_sizes = crowd.bodies.half_size[mover] + crowd.bodies.half_size[other];
        const Vec2 was = from - crowd.bodies.at[other];
        const Vec2 is = to - crowd.bodies.at[other];
        if (other == mover) {
            continue;
        }
        if (world::overlap(was, {}, half_sizes)) {
            RC_ASSERT(std::abs(is.x) >= std::abs(was.x) && std::abs(is.y) >= std::abs(was.y));
            RC_ASSERT(core::sign(is.x) * core::sign(was.x) >= 0 && core::sign(is.y) * core::sign(was.y) >= 0);
        } else {
            RC_ASSERT(!world::overlap(is, {}, half_sizes));
            // Steps here are shorter than the smallest pair is wide, so this could only be done by going
            // through.
            RC_ASSERT(core::sign(is.x) == core::sign(was.x) || core::sign(is.y) == core::sign(was.y));
        }
    }
}

} // namespace

TEST_CASE_FIXTURE(Crowd, "a mover slides round a still blocker, which is not pushed") {
    const Index mover = add(at(10, 10), {100, 0});
    const Index blocker = add(at(12, 10));
    for (int i = 0; i < 70; ++i) {
        tick();
        REQUIRE_FALSE(overlap(mover, blocker));
        REQUIRE(length(bodies.outcome[mover].moved) <= 101);
    }
    CHECK(bodies.at[blocker] == at(12, 10));
    CHECK(bodies.at[mover].x > 13000);
}

TEST_CASE_FIXTURE(Crowd, "with crowd_slide off a mover stops at the blocker's face") {
    rules.slide = false;
    const Index mover = add(at(10, 10), {100, 0});
    const Index blocker = add(at(12, 10));
    tick(70);
    CHECK(bodies.at[mover] == at(11.2, 10));
    CHECK(bodies.outcome[mover].first_enemy == bodies.id[blocker]);
}

TEST_CASE_FIXTURE(Crowd, "exactly head-on, two sidestep apart and pass") {
    for (const Vec2 way : {Vec2{100, 0}, Vec2{0, 100}, Vec2{70, 70}}) {
        const Vec2 middle = at(10 + 15 * bodies.size() / 2.0, 30);
        const Index a = add(middle - scaled(way, 10, 1), way);
        const Index b = add(middle + scaled(way, 10, 1), -way);
        tick(50);
        CHECK(core::sign(cross(way, bodies.at[a] - middle)) * core::sign(cross(way, bodies.at[b] - middle)) ==
              -1);
        CHECK(dot(bodies.at[a] - bodies.at[b], way) > 0);
        CHECK_FALSE(overlap(a, b));
    }
}

TEST_CASE("enemies spawned on one point come apart, even when idle") {
    for (const int count : {2, 5, 12, 30}) {
        Crowd heap;
        for (int i = 0; i < count; ++i) {
            heap.add(at(30, 30));
        }
        heap.tick(count * 15);
        CHECK(heap.overlaps() == 0);
        heap.tick(150);
        const std::vector<Vec2> settled = heap.bodies.at;
        heap.tick(10);
        CHECK(heap.bodies.at == settled);
    }
}

TEST_CASE_FIXTURE(Crowd, "enemies spawned on one point in a corner come apart") {
    for (int i = 0; i < 6; ++i) {
        add(at(0.4, 0.4));
    }
    tick(150);
    CHECK(overlaps() == 0);
}

TEST_CASE_FIXTURE(Crowd, "a wall on the chosen side flips the choice") {
    map.fill({0, 11, 60, 12}, Tile::wall);
    const Index mover = add(at(11.2, 10.55), {100, 0});
    add(at(12, 10.5));
    tick(2);
    CHECK(bodies.slide[mover].side == -1);
    tick(50);
    CHECK(bodies.at[mover].x > 13000);
    CHECK(bodies.at[mover].y <= 9700);
}

TEST_CASE_FIXTURE(Crowd, "a slide keeps its side for as long as the blocker is the same") {
    const Index mover = add(at(15.6, 20.1), {100, 0});
    const Index blocker = add(at(20, 20), {}, 4000);
    while (bodies.at[mover].y < 24400) {
        const Length was = bodies.at[mover].y;
        intents[mover].step = with_length(at(34, 20) - bodies.at[mover], 100);
        tick();
        REQUIRE(bodies.at[mover].y > was);
        REQUIRE(bodies.slide[mover].blocker == bodies.id[blocker]);
    }
}

TEST_CASE_FIXTURE(Crowd, "in a shut corner a mover stays, and reports its first blocker") {
    map.fill({0, 9, 60, 10}, Tile::wall);
    const Index mover = add(at(11.2, 10.4), {100, 0});
    const Index blocker = add(at(12, 10.4));
    add(at(11.2, 11.2));
    tick(10);
    CHECK(bodies.at[mover] == at(11.2, 10.4));
    CHECK(bodies.outcome[mover].first_body == bodies.id[blocker]);
}

TEST_CASE_FIXTURE(Crowd, "an enemy blocked by a player does not slide, and reports the contact") {
    players = {{at(12, 10.2), 400, ActorId{99}}};
    const Index mover = add(at(10, 10), {100, 0});
    tick(40);
    CHECK(bodies.at[mover] == at(11.2, 10));
    CHECK(bodies.outcome[mover].first_body == ActorId{99});
    CHECK(bodies.outcome[mover].first_enemy == ActorId::none);
}

TEST_CASE_FIXTURE(Crowd, "an enemy that overlaps a player has no overlap exception") {
    players = {{at(10.3, 10), 400, ActorId{99}}};
    const Index mover = add(at(10, 10), {-100, 0});
    tick(5);
    CHECK(bodies.at[mover] == at(10, 10));
}

TEST_CASE_FIXTURE(Crowd, "a very long step stops at the first body or wall in its way") {
    rules.slide = false;
    map.fill({30, 20, 31, 40}, Tile::wall);
    const Index at_body = add(at(2, 10), {50000, 0}, 200);
    const Index at_wall = add(at(2, 30), {50000, 0}, 200);
    add(at(40, 10), {}, 200);
    tick();
    CHECK(bodies.at[at_body] == at(39.6, 10));
    CHECK(bodies.at[at_wall] == at(29.8, 30));
}

TEST_CASE("a very large body blocks, and is blocked, across cell borders") {
    for (Length offset = 0; offset < 9000; offset += 370) {
        Crowd scene;
        scene.rules.slide = false;
        const Vec2 centre = at(20, 20) + Vec2{offset, offset};
        const Index giant = scene.add(centre, {}, 4000);
        const Index small = scene.add(centre + Vec2{-6000, 4100}, {200, 0}, 200);
        scene.tick(15);
        CHECK(scene.bodies.at[small].x == centre.x - 4200);
        scene.intents[giant].step = {-200, 0};
        scene.tick(3);
        CHECK(scene.bodies.at[giant] == centre);
    }
}

TEST_CASE_FIXTURE(Crowd, "movers side by side steer apart to the separation radius") {
    const Index a = add(at(10, 10), {100, 0});
    const Index b = add(at(10, 10.8), {100, 0});
    tick(60);
    CHECK(length(bodies.at[a] - bodies.at[b]) >= 1170);
}

TEST_CASE_FIXTURE(Crowd, "height changes once a tick, even when blocked") {
    const Index mover = add(at(0.4, 10), {-5000, 0});
    intents[mover].height = 1300;
    tick(2);
    CHECK(bodies.at[mover] == at(0.4, 10));
    CHECK(bodies.height[mover] == 180);
}

TEST_CASE("no clear pair ever gains overlap, an overlap only shrinks, and no centres cross") {
    const auto property = [] {
        const auto pick = [](int min, int max) {
            return *rc::gen::resize(100, rc::gen::inRange(min, max + 1));
        };
        Crowd crowd;
        crowd.map.fill({pick(20, 26), pick(20, 26), pick(20, 28), pick(20, 28)}, Tile::wall);
        std::vector<Vec2> goals;
        for (int left = pick(2, 16); left > 0; --left) {
            const Vec2 where{pick(200, 270) * 100, pick(200, 270) * 100};
            const Length half_size = pick(0, 11) == 0 ? pick(800, 4000) : pick(200, 700);
            if (crowd.map.fits(where, half_size, world::blocks_walker)) {
                crowd.add(where, {}, half_size);
                goals.push_back({pick(20000, 27000), pick(20000, 27000)});
            }
        }
        const Length stride = pick(20, 250);
        for (int tick = 0; tick < 40; ++tick) {
            for (Index i = 0; i < crowd.bodies.size(); ++i) {
                const Vec2 from = crowd.bodies.at[i];
                std::ranges::fill(crowd.intents, enemy::motion::Intent{});
                crowd.intents[i] = {.step = clamped(goals[i] - from, stride),
                                    .drive = enemy::motion::Drive::walk};
                crowd.tick();
                assert_lawful(crowd, i, from);
            }
        }
    };
    rc::detail::TestParams seeded;
    seeded.seed = 20;
    seeded.maxSuccess = 120;
    const rc::detail::TestResult result =
        rc::detail::checkTestable(property, rc::detail::TestMetadata{}, seeded);
    std::ostringstream account;
    printResultMessage(result, account);
    INFO(account.str());
    CHECK(result.is<rc::detail::SuccessResult>());
}

} // namespace skerry::test
