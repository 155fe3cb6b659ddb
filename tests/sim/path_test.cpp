#include "shared/core/random.hpp"
#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

constexpr std::uint64_t cases_of_each_kind = 340;

/// Goes to a marker by the graph once it has noticed a player, and does nothing else.
enemy::defs::Enemy traveller(Length half_size, Speed speed, const std::string& marker) {
    enemy::defs::Enemy kind = bystander();
    kind.half_size = half_size;
    kind.speed = speed;
    kind.patrol_speed = {};
    kind.behaviors = {{.when = {.own_health = {.max = Ratio{995}}},
                       .move = Move::chase,
                       .path = enemy::defs::Path::graph,
                       .target = enemy::defs::TargetKind::custom,
                       .marker = marker}};
    kind.leash_radius = 100000;
    kind.immune_to_hurt = true;
    return kind;
}

/// A seeded layout, and travellers who must each cross it and then find their way back.
class Course : public Arena {
public:
    explicit Course(std::uint64_t seed) : Arena(26, 18), random{core::scramble(seed)} {
        setup.seed = seed;
        // Nothing but the test's own command is to end the journey out.
        content.rules.ai.de_aggro_time = secs(1000);
        lay(Tile::wall, {0, 0, 2, 2});
        lay(Tile::floor, {0, 0, 1, 1});
    }

    Random random;

    Length any_size(Length largest) { return random.below(3) == 0 ? largest : random.between(200, largest); }

    Vec2 spot(Range<Length> x, Length half_size) {
        for (;;) {
            const Length across = random.in(x);
            const Vec2 where{across, random.between(2500, 17500)};
            if (land().map.fits(where, half_size, world::blocks_walker)) {
                return where;
            }
        }
    }

    void send(Length half_size, Vec2 from, Vec2 to) {
        const std::string marker = std::to_string(goals_.size());
        land().markers.push_back({marker, to});
        place(traveller(half_size, {random.between(2000, 5000)}, marker), from);
        goals_.push_back(to);
    }

    void go_there_and_back() {
        join(at(0.5, 0.5));
        step();
        for (const sim::EnemyReport& each : seen().enemies) {
            command(sim::Damage{.enemy = each.id, .amount = 1});
        }
        REQUIRE(until([&] { return all_arrived_without_stalling(); }, secs(90)));
        command(sim::Leave{first_seat});
        REQUIRE(until(
            [&] {
                return std::ranges::all_of(seen().enemies,
                                           [](const auto& each) { return each.phase == Phase::guard; });
            },
            secs(90)));
    }

private:
    struct Anchor {
        Vec2 at;
        Ticks since;
        bool arrived = false;
    };

    /// To stall is to stay within half a u of one place.
    bool all_arrived_without_stalling() {
        anchors_.resize(goals_.size());
        for (const sim::EnemyReport& each : seen().enemies) {
            Anchor& anchor = anchors_[each.index];
            anchor.arrived = anchor.arrived || within(each.at, goals_[each.index], 300);
            if (anchor.arrived || !within(each.at, anchor.at, 500)) {
                anchor = {each.at, now(), anchor.arrived};
            }
            if (now() - anchor.since >= secs(3)) {
                FAIL("enemy ", each.index, " stalled at ", each.at.x, ", ", each.at.y);
            }
        }
        return std::ranges::all_of(anchors_, &Anchor::arrived);
    }

    std::vector<Vec2> goals_;
    std::vector<Anchor> anchors_;
};

// Far enough from the wall that one who has arrived does not plug the doorway: nobody can be pushed.
constexpr Range<Length> west{1500, 7900};
constexpr Range<Length> east{18100, 24500};

/// A wall across the middle with one doorway. Gives the largest half-size that fits through.
Length build_doorway(Course& course) {
    const std::int32_t width = course.random.between(1, 3);
    const std::int32_t top = course.random.between(3, 14);
    const std::int32_t thickness = course.random.between(1, 3);
    course.lay(Tile::wall, {12, 0, 12 + thickness, 18});
    course.lay(Tile::floor, {12, top, 12 + thickness, top + width});
    return width * one_u / 2;
}

} // namespace

TEST_CASE("round corners and out of pockets, a graph enemy never stalls for 3 s, and gets back to its post") {
    for (std::uint64_t seed = 0; seed < cases_of_each_kind; ++seed) {
        CAPTURE(seed);
        Course course(seed);
        const Tile barrier = course.random.coin() ? Tile::wall : Tile::water;
        const std::int32_t top = course.random.between(3, 7);
        const std::int32_t bottom = course.random.between(11, 15);
        course.lay(barrier, {13, top, 14, bottom});
        course.lay(barrier, {course.random.between(7, 12), top, 14, top + 1});
        course.lay(barrier, {course.random.between(7, 12), bottom - 1, 18, bottom});
        const Length half_size = course.any_size(1000);
        const Vec2 from = course.spot({5000, 12000}, half_size);
        course.send(half_size, from, course.spot({15000, 22000}, half_size));
        course.go_there_and_back();
        REQUIRE(within(course.enemy().at, from, one_u));
    }
}

TEST_CASE(
    "through a doorway as narrow as itself, a graph enemy never stalls for 3 s, and gets back to its post") {
    for (std::uint64_t seed = 0; seed < cases_of_each_kind; ++seed) {
        CAPTURE(seed);
        Course course(seed);
        const Length half_size = course.any_size(build_doorway(course));
        const Vec2 from = course.spot(west, half_size);
        course.send(half_size, from, course.spot(east, half_size));
        course.go_there_and_back();
        REQUIRE(within(course.enemy().at, from, one_u));
    }
}

TEST_CASE("head-on in a doorway, neither of two graph enemies stalls for 3 s, and both returns end") {
    for (std::uint64_t seed = 0; seed < cases_of_each_kind; ++seed) {
        CAPTURE(seed);
        Course course(seed);
        const Length half_size = course.any_size(std::min(build_doorway(course), 1000));
        const Vec2 here = course.spot(west, half_size);
        const Vec2 there{26000 - here.x, here.y};
        course.send(half_size, here, there);
        course.send(half_size, there, here);
        course.go_there_and_back();
    }
}

TEST_CASE_FIXTURE(Arena,
                  "a graph enemy passes over a gap too narrow for it, where a direct one stays stuck") {
    lay(Tile::wall, {20, 0, 21, 26});
    lay(Tile::floor, {20, 15, 21, 16});
    enemy::defs::Enemy wide = brawler();
    wide.half_size = 900;
    SUBCASE("direct") {}
    SUBCASE("graph") {
        wide.behaviors[1].path = enemy::defs::Path::graph;
    }
    place(wide, at(23, 15.5));
    join(at(17.5, 15.5));
    CHECK(until_event(EventType::hit, secs(15)) == (wide.behaviors[1].path == enemy::defs::Path::graph));
    CHECK((count(EventType::leash_reset) == 0) == (wide.behaviors[1].path == enemy::defs::Path::graph));
}

} // namespace skerry::test
