#include "server/sim/world.hpp"
#include "tests/sim/duel.hpp"

#include <cmath>
#include <set>

namespace skerry::test {
namespace {

constexpr auto turn_of = enemy::defs::Turn::from_degrees;

void begin_with(Duel& duel, const enemy::defs::Pattern& pattern, double player_x = 15) {
    duel.attack.pattern = pattern;
    duel.attack.active = pattern.length() + one_tick;
    duel.begin(player_x);
}

/// The headings of the shots that a pattern fires, in whole degrees and in order of id.
std::vector<long> headings_of(const enemy::defs::Pattern& pattern) {
    Shot duel;
    begin_with(duel, pattern);
    std::map<std::uint32_t, long> fired;
    duel.run(secs(0.6) + pattern.length(), [&] {
        for (const replica::Projectile& shot : duel.replicated().projectiles) {
            fired[shot.id] = std::lround(angle_of(shot.velocity).degrees()) % 360;
        }
    });
    std::vector<long> headings;
    headings.reserve(fired.size());
    for (const auto& [id, heading] : fired) {
        headings.push_back(heading);
    }
    return headings;
}

TEST_CASE("a fan is centred on the aim, a ring starts at it, and repeats turn from there") {
    using Headings = std::vector<long>;
    CHECK(headings_of({.count = 3, .spread = turn_of(60)}) == Headings{150, 180, 210});
    CHECK(headings_of({.count = 2, .spread = turn_of(-60)}) == Headings{210, 150});
    CHECK(headings_of({.count = 4, .spread = turn_of(360)}) == Headings{180, 270, 0, 90});
    CHECK(headings_of({.count = 3, .spread = turn_of(240), .offset = {turn_of(180), turn_of(180)}}) ==
          Headings{240, 0, 120});
    CHECK(headings_of({.count = 2, .spread = turn_of(360), .repeats = 2, .repeat_turn = turn_of(20)}) ==
          Headings{180, 0, 200, 20});
}

TEST_CASE("every shot, however random, is telegraphed for 0.4 s and then goes where that showed") {
    for (const AttackKind kind : {AttackKind::projectile, AttackKind::lob}) {
        Duel duel(kind);
        begin_with(duel, {.count = 4,
                          .spread = turn_of(90),
                          .interval = Ticks{2},
                          .repeats = 3,
                          .offset = {turn_of(60), turn_of(120)},
                          .jitter = turn_of(10),
                          .scatter = 2000});
        std::map<std::uint32_t, std::vector<world::Shape>> shown;
        std::set<std::uint32_t> fired;
        duel.run(secs(2), [&] {
            for (const enemy::combat::Projectile& shot : duel.world().fight.projectiles) {
                if (fired.insert(shot.id).second) {
                    REQUIRE(std::ssize(shown[shot.id]) >= secs(0.4).count);
                    for (const world::Shape& shape : shown[shot.id]) {
                        REQUIRE(shape.origin + along(shape.facing, shape.travel) == shot.to);
                    }
                }
            }
            for (const replica::Telegraph& telegraph : duel.replicated().telegraphs) {
                shown[telegraph.id].push_back(telegraph.shape);
            }
        });
        CHECK(fired.size() == 12);
    }
}

TEST_CASE_FIXTURE(Shot, "shots that leave together hit a player once, and each later one can hit again") {
    begin_with(*this, {.count = 16, .spread = turn_of(360), .repeats = 2}, 19.2);
    run(secs(2));
    CHECK(count(EventType::hit) == 2);
}

TEST_CASE_FIXTURE(Shot, "an interruption cancels the shots that have not left") {
    begin_with(*this, {.count = 5, .interval = secs(0.2)});
    run(secs(0.8));
    hit(0, 1);
    run(secs(2));
    CHECK(count(EventType::hit) == 2);
}

TEST_CASE_FIXTURE(Shot,
                  "a freeze puts off the rest of an uninterruptible volley, and no shot is lost or doubled") {
    attack.interruptible = false;
    begin_with(*this, {.count = 5, .interval = secs(0.2)});
    run(secs(0.7));
    hit(0, 1, first_seat, Status::freeze);
    run(secs(4));
    CHECK(count(EventType::hit) == 5);
}

TEST_CASE_FIXTURE(Shot, "an uninterruptible volley holds the player's slot until its last shot has left") {
    attack.interruptible = false;
    attack.pattern = {.count = 4, .interval = secs(0.5)};
    attack.active = secs(3);
    place(fighter_with(attack), at(15, 20));
    begin();
    run(secs(3));
    const std::vector<TimedEvent> warnings = events(EventType::telegraph);
    REQUIRE(warnings.size() == 2);
    CHECK(warnings[1].tick - warnings[0].tick > secs(2));
}

TEST_CASE_FIXTURE(Shot, "a volley that is frozen just after its last shot does not take the slot back") {
    attack.interruptible = false;
    attack.pattern = {.count = 2, .interval = secs(0.5)};
    attack.active = secs(3);
    place(fighter_with(attack), at(15, 20));
    begin();
    run(secs(1) - one_tick);
    hit(0, 1, first_seat, Status::freeze);
    run(secs(0.2));
    CHECK(count(EventType::telegraph) == 2);
}

TEST_CASE("the later lobs of a volley follow the target only if the attack tracks") {
    for (const bool tracking : {false, true}) {
        Lob duel;
        duel.attack.tracking = tracking;
        begin_with(duel, {.count = 2, .interval = secs(1)});
        REQUIRE(duel.until_event(EventType::attack));
        duel.walk_to(first_seat, at(15, 18));
        duel.run(secs(2.5));
        CHECK(duel.events(EventType::impact).at(0).at == at(15, 15));
        CHECK(within(duel.events(EventType::impact).at(1).at, tracking ? at(15, 18) : at(15, 15), 200));
    }
}

TEST_CASE_FIXTURE(Lob,
                  "a pattern's distance steps from its first shot to its last, from the attacker's edge") {
    attack.effect.place = enemy::defs::Anchor::self;
    begin_with(*this, {.count = 3, .interval = secs(0.1), .distance = std::pair(1600, 5600)});
    run(secs(2));
    const std::vector<TimedEvent> landings = events(EventType::impact);
    REQUIRE(landings.size() == 3);
    CHECK(landings[0].at == at(18, 15));
    CHECK(landings[1].at == at(16, 15));
    CHECK(landings[2].at == at(14, 15));
}

TEST_CASE_FIXTURE(Shot, "each shot has one impact: on its victim, on a wall, or at the end of its flight") {
    lay(Tile::wall, {18, 11, 23, 12});
    attack.effect.travel = 5600;
    begin_with(*this, {.count = 3, .spread = turn_of(180)});
    std::vector<Vec2> impacts;
    run(secs(2), [&] {
        for (const enemy::combat::Impact& impact : world().fight.impacts) {
            impacts.push_back(impact.site.at);
        }
    });
    REQUIRE(impacts.size() == 3);
    CHECK(within(impacts[0], at(20, 12), 5));
    CHECK(impacts[1] == at(15, 15));
    CHECK(impacts[2] == at(20, 21));
}

TEST_CASE("a homing shot follows a target that a straight one misses, until its travel is used up") {
    for (const auto& [rate, travel, hits] :
         {std::tuple(0, 12000, 0), std::tuple(6, 12000, 1), std::tuple(6, 3000, 0)}) {
        Shot duel;
        duel.attack.effect.homing = degrees(rate);
        duel.attack.effect.travel = travel;
        duel.begin();
        duel.walk_to(first_seat, at(15, 18));
        duel.run(secs(2));
        CHECK(duel.count(EventType::hit) == hits);
        CHECK(duel.seen().projectiles.empty());
    }
}

TEST_CASE_FIXTURE(Shot, "a piercing shot hits each player in its line once") {
    attack.pierces = true;
    begin();
    join(at(13, 15), false);
    run(secs(2));
    CHECK(player(first_seat).hp == 90);
    CHECK(player(second_seat).hp == 90);
}

} // namespace
} // namespace skerry::test
