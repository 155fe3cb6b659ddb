#include "server/sim/world.hpp"
#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using content::LandAim;
using content::LandCue;
using content::LandEvent;

/// Home is the strip of x below 4.
struct TwistedLand : Arena {
    TwistedLand() { lay(Tile::home, {0, 0, 4, 30}); }

    /// A burst of radius 2 that does 10 damage, after half a second of warning.
    static LandEvent burst(LandCue on) {
        enemy::defs::Enemy attacker{.attack = 10};
        attacker.attacks = {attack_of_kind(AttackKind::blast)};
        attacker.attacks[0].effect.reach = 2 * one_u;
        return {.on = on, .times = 1, .attacker = std::make_shared<const enemy::defs::Enemy>(attacker)};
    }

    LandEvent ambush(LandCue on, std::int32_t count) {
        enemy::defs::Enemy kind = chaser();
        kind.half_size = 200;
        kind.leash_radius = 100 * one_u;
        return {.on = on,
                .times = 1,
                .distance = {2 * one_u, 9 * one_u},
                .enemies = {{define(kind), {count, count}}}};
    }

    void kill(std::uint32_t from, std::uint32_t to) {
        for (std::uint32_t index = from; index < to; ++index) {
            hit(index, 9999);
        }
        run(secs(0.6));
    }

    std::string objective() { return sim::land::objective(world()); }
};

} // namespace

TEST_CASE_FIXTURE(TwistedLand,
                  "an event's time runs only while a player is ashore, and its attack is telegraphed") {
    LandEvent event = burst(LandCue::time);
    event.after = secs(2);
    land().events = {event};
    join(at(3.5, 15), false);
    run(secs(3));
    CHECK(count(EventType::telegraph) == 0);
    walk_to(first_seat, at(8, 15));
    REQUIRE(until_event(EventType::telegraph));
    CHECK(now() >= secs(5));
    CHECK(replicated().telegraphs.size() == 1);
    REQUIRE(until_event(EventType::hit));
    CHECK(now() - events(EventType::telegraph)[0].tick == secs(0.5));
    CHECK(player().hp == 90);
}

TEST_CASE_FIXTURE(TwistedLand, "a land's attack grows with the difficulty, and repeats at its places") {
    LandEvent event = burst(LandCue::time);
    event.every = one_second;
    event.times = 3;
    event.places = {at(20, 15), at(30, 15)};
    land().events = {event};
    setup.difficulty = world::Difficulty::hard;
    join(at(20, 15), false);
    run(secs(8));
    CHECK(count(EventType::telegraph) == 6);
    CHECK(player().hp == 100 - 3 * 15);
}

TEST_CASE_FIXTURE(
    TwistedLand,
    "an attack that is aimed at players waits for their slot, and spares those who do not count") {
    LandEvent event = burst(LandCue::time);
    event.aim = LandAim::players;
    event.at = at(32, 15);
    event.radius = 5 * one_u;
    event.outside = true;
    land().events = {event, event};
    join(at(12, 15), false);
    join(at(32, 15), false);
    run(secs(2));
    const std::vector<TimedEvent> warnings = events(EventType::telegraph);
    REQUIRE(warnings.size() == 2);
    CHECK(warnings[1].tick - warnings[0].tick >= secs(0.5));
    CHECK(player(first_seat).hp == 80);
    CHECK(player(second_seat).hp == 100);
}

TEST_CASE_FIXTURE(TwistedLand,
                  "a node of the right band wakes an ambush, which comes for the player from a distance") {
    LandEvent event = ambush(LandCue::harvest, 3);
    event.bands = {world::Band::deep, world::Band::deep};
    land().events = {event};
    land().props = {{world::PropKind::node, at(21, 15), world::Band::mid},
                    {world::PropKind::node, at(19, 15), world::Band::deep}};
    content.tuning.docking.node_hits = 1;
    join(at(20, 15));
    press(first_seat, {.aim = degrees(0), .strike = true});
    run(secs(1));
    REQUIRE(count(EventType::harvested) == 1);
    CHECK(seen().enemies.empty());
    press(first_seat, {.aim = degrees(180), .strike = true});
    REQUIRE(until([&] { return !seen().enemies.empty(); }));
    step();
    REQUIRE(seen().enemies.size() == 3);
    for (const sim::EnemyReport& sent : seen().enemies) {
        CHECK(sent.target == player().id);
        CHECK(length(sent.at - player().at) >= 2 * one_u);
    }
    CHECK(count(EventType::surge) == 0);
}

TEST_CASE_FIXTURE(TwistedLand,
                  "an objective may be told for only a while, and a lone quarry is not counted") {
    LandEvent event = ambush(LandCue::time, 1);
    event.objective = "Run it down";
    event.objective_lasts = secs(3);
    land().events = {event};
    join(at(20, 15));
    run(secs(2));
    CHECK(objective() == "Run it down");
    run(secs(2));
    CHECK(objective().empty());
    CHECK(world().docking.twists[0].living.size() == 1);
}

TEST_CASE_FIXTURE(TwistedLand, "nodes that are finished on one tick each count, up to the event's limit") {
    LandEvent event = ambush(LandCue::harvest, 3);
    event.times = 2;
    land().events = {event};
    content.tuning.docking.node_hits = 1;
    for (const double y : {10, 15, 20}) {
        land().props.push_back({world::PropKind::node, at(21, y), world::Band::deep});
    }
    for (const Seat seat : {join(at(20, 10)), join(at(20, 15)), join(at(20, 20))}) {
        press(seat, {.strike = true});
    }
    REQUIRE(until_event(EventType::harvested));
    REQUIRE(count(EventType::harvested) == 3);
    step();
    CHECK(seen().enemies.size() == 6);
}

TEST_CASE_FIXTURE(
    TwistedLand,
    "a hold counts only the time spent in its ring, pays at its end, and stops what waited on it") {
    const LandEvent beacon{.objective = "Hold",
                           .on = LandCue::enter,
                           .at = at(20, 15),
                           .radius = 3 * one_u,
                           .times = 1,
                           .delay = secs(3),
                           .hold = true,
                           .drops = {{world::DropKind::haul, Ratio{}, {7, 7}}}};
    LandEvent hail = burst(LandCue::time);
    hail.every = one_second;
    hail.times = INT32_MAX;
    hail.places = {at(35, 5)};
    LandEvent pack = hail;
    hail.until = 0;
    pack.during = 0;
    land().events = {beacon, hail, pack};
    join(at(22.5, 15));
    step();
    CHECK(objective() == "Hold (3 s)");
    walk_to(first_seat, at(26, 15));
    run(secs(5));
    CHECK(objective() == "Hold (3 s)");
    walk_to(first_seat, at(20, 15));
    run(secs(5));
    CHECK(objective() == "");
    CHECK(player().haul == 7);
    const std::size_t warnings = count(EventType::telegraph);
    CHECK(warnings >= 8);
    run(secs(5));
    CHECK(count(EventType::telegraph) == warnings);
}

TEST_CASE_FIXTURE(TwistedLand,
                  "a horde is announced and counted, and the next surge does not wait for its stragglers") {
    LandEvent first = ambush(LandCue::time, 100);
    first.objective = "Mow";
    LandEvent second = ambush(LandCue::end, 120);
    second.of = 0;
    land().events = {first, second};
    join(at(20, 15));
    run(secs(0.5));
    CHECK(objective() == "Mow (100 left)");
    kill(0, 94);
    CHECK(objective() == "Mow (6 left)");
    REQUIRE(count(EventType::surge) == 1);
    kill(94, 95);
    REQUIRE(count(EventType::surge) == 2);
    CHECK(events(EventType::surge)[1].amount == 120);
}

TEST_CASE_FIXTURE(TwistedLand, "enemies that were sent come again for a player who has been home") {
    LandEvent event = ambush(LandCue::time, 2);
    event.places = {at(34, 15)};
    event.distance = {0, one_u};
    land().events = {event};
    join(at(4.5, 15));
    run(secs(0.2));
    walk_to(first_seat, at(2, 15));
    run(secs(4));
    REQUIRE(enemy().target == ActorId::none);
    walk_to(first_seat, at(6, 15));
    run(secs(2));
    CHECK(enemy().target == player().id);
}

TEST_CASE_FIXTURE(TwistedLand, "sent enemies never appear across a room's wall from their place") {
    land().rooms = {{.name = "cell", .area = {22, 10, 30, 20}, .waves = 0}};
    land().events = {ambush(LandCue::time, 60)};
    join(at(20, 15));
    run(secs(0.2));
    REQUIRE(seen().enemies.size() == 60);
    for (const sim::EnemyReport& sent : seen().enemies) {
        CHECK_FALSE(land().rooms[0].area.holds(world::tile_of(sent.post)));
    }
}

} // namespace skerry::test
