#include "server/record/replicate.hpp"
#include "server/sim/gear/powers.hpp"
#include "shared/world/flare.hpp"
#include "tests/gear/outfitter.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

constexpr auto kinds_of_power = std::to_array<const char*>(
    {R"("kind": "arc", "reach": 5)", R"("kind": "line", "reach": 5)", R"("kind": "shot", "reach": 5)",
     R"("kind": "lob", "ahead": 3)", R"("kind": "chain", "reach": 5)", R"("delay": 0.5, "reach": 5)"});

} // namespace

TEST_CASE("a power answers its own occasion, and no other") {
    // Of the two blows that land, the second puts the player down, and so ends its own power.
    const std::map<std::string, std::size_t> times{{"strike", 3}, {"hit", 1},   {"kill", 1},  {"harvest", 1},
                                                   {"cast", 2},   {"dodge", 2}, {"evade", 1}, {"hurt", 1},
                                                   {"downed", 1}, {"revive", 0}};
    for (const auto& occasion : times) {
        INFO(occasion.first);
        Outfitter arena;
        arena.charm(R"("on": ")" + occasion.first + R"(", "recharge": 0.1)");
        arena.content.tuning.docking.node_hits = 1;
        arena.content.tuning.player.rules.dodge_speed = {};
        arena.land().props = {{world::PropKind::node, at(21.5, 15)}};
        arena.place(dummy(5), at(21.2, 15));
        const world::Archetype latecomer = arena.define(stamper(60));
        arena.begin();
        for (const world::Input& input :
             {strike_ahead, dodge_ahead, strike_ahead, strike_ahead, cast_of(0), cast_of(1)}) {
            arena.tap(input, secs(0.5));
        }
        arena.command(sim::Spawn{latecomer, at(18, 15)});
        arena.take_one_and_evade_one();
        REQUIRE(arena.until_event(EventType::downed));
        arena.run(secs(0.2));
        CHECK(arena.count(EventType::flared) == occasion.second);
    }
}

TEST_CASE_FIXTURE(Outfitter, "a power on a revival goes off at the friend, for whoever revived them") {
    charm(R"("on": "revive", "reach": 1, "heal": 30)");
    enemy::defs::Enemy killer = brawler();
    killer.attack = 500;
    killer.speed = {};
    killer.attacks[0].cooldown = secs(600);
    place(killer, at(23, 15));
    begin(at(10, 15));
    join(at(21.5, 15), false);
    REQUIRE(until_event(EventType::downed));
    walk_to(first_seat, at(20, 15));
    REQUIRE(until_event(EventType::healed));
    CHECK(player(second_seat).hp == 80);
}

TEST_CASE_FIXTURE(Outfitter, "a power counts its occasions, and counts none during its cooldown") {
    charm(R"("on": "strike", "every": 2, "cooldown": 1.2, "damage": 1)");
    begin();
    for (int strikes = 0; strikes < 7; ++strikes) {
        tap(strike_ahead, secs(0.5) - one_tick);
    }
    const std::vector<TimedEvent> strikes = events(EventType::strike);
    REQUIRE(count(EventType::flared) == 2);
    CHECK(events(EventType::flared)[0].tick == strikes[1].tick);
    CHECK(events(EventType::flared)[1].tick == strikes[5].tick);
}

TEST_CASE_FIXTURE(Outfitter, "pulses stay where they were laid, unless they follow the player") {
    std::vector left{80, 100};
    std::string follows = "false";
    SUBCASE("laid") {}
    SUBCASE("following") {
        follows = "true";
        left = {95, 90};
    }
    charm(R"("on": "dodge", "reach": 1.2, "pulses": 4, "damage": 5, "follows": )" + follows);
    place(dummy(), at(19.5, 16));
    place(dummy(), at(25.5, 16));
    begin();
    walk_to(first_seat, at(25.5, 15));
    tap(dodge_ahead, secs(3));
    CHECK(healths() == left);
}

TEST_CASE_FIXTURE(Outfitter, "an event and the catalogue give a client the very shape that hit") {
    charm(R"("on": "strike", "kind": "line", "ahead": 1, "reach": 9, "radius": 0.5, "damage": 1)");
    lay(Tile::wall, {0, 20, 40, 21});
    begin();
    tap({.view_tick = sim::no_lag, .aim = degrees(90), .strike = true});
    const world::Event flare = events(EventType::flared).at(0);
    const world::Shape shape = flare_shape(flare, record::catalogue_of(world()).techniques.at(flare.detail));
    CHECK(shape.origin == at(20, 16));
    CHECK(shape.facing == degrees(90));
    CHECK(shape.reach == 500);
    CHECK(Range{3900, 4000}.holds(shape.travel));
}

TEST_CASE_FIXTURE(Outfitter,
                  "a chain jumps to the nearest enemy that it has not touched, and not through a wall") {
    charm(R"("on": "dodge", "kind": "chain", "reach": 2.5, "count": 3, "damage": 10)");
    lay(Tile::wall, {18, 10, 19, 20});
    for (const Vec2 where : {at(17.5, 17), at(20, 17), at(21, 19), at(23, 20), at(25, 21)}) {
        place(dummy(), where);
    }
    begin();
    tap(dodge_ahead);
    CHECK(healths() == std::vector{100, 90, 90, 90, 100});
    CHECK(count(EventType::chained) == 3);
}

TEST_CASE_FIXTURE(Outfitter, "a fan of shots pierces, and hits no enemy twice") {
    charm(
        R"("on": "cast", "kind": "shot", "count": 3, "spread": 20, "reach": 9, "pierces": true, "damage": 7)");
    for (const Vec2 where : {at(22.6, 15), at(27, 15), at(26, 17.2), at(26, 12.8), at(24, 20)}) {
        place(dummy(), where);
    }
    begin();
    tap(cast_of(0), secs(1));
    CHECK(healths() == std::vector{93, 93, 93, 93, 100});
}

TEST_CASE_FIXTURE(Outfitter,
                  "a form takes the place of its own technique alone, with its own cooldown and look") {
    own("star", R"("form": { "of": "two", "cooldown": 5 },
                   "powers": [{ "on": "cast", "kind": "lob", "ahead": 6, "damage": 40 }])");
    place(dummy(), at(21.5, 15));
    place(dummy(), at(26, 15));
    begin();
    tap(cast_of(1));
    CHECK(replicated().players[0].technique_cooldowns[1] == secs(5));
    run(secs(1));
    CHECK(healths() == std::vector{100, 60});
    tap(cast_of(0), secs(1));
    CHECK(healths() == std::vector{90, 60});
    const world::TechniqueId form = sim::gear::forms_of(world(), world().players[0]).at(1);
    CHECK(events(EventType::cast).at(0).detail == world::detail_of(form));
    CHECK(record::catalogue_of(world()).techniques.at(index_of(form)).name == "star");
}

TEST_CASE_FIXTURE(Outfitter, "a dodge through a blow may heal, and bring techniques back sooner") {
    charm(R"("on": "evade", "follows": true, "heal": 6, "recharge": 60)");
    place(stamper(10), at(18, 15), 0);
    begin();
    tap(cast_of(0));
    take_one_and_evade_one();
    CHECK(player().hp == 96);
    CHECK(replicated().players[0].technique_cooldowns[0] == Ticks{});
}

TEST_CASE_FIXTURE(Outfitter, "kills burst into further kills, but only so far from the player") {
    charm(R"("on": "kill", "reach": 1.2, "damage": 10)");
    for (int i = 0; i < 20; ++i) {
        place(dummy(10), at(11.5 + 1.3 * i, 15));
    }
    begin(at(10, 15));
    tap(strike_ahead, secs(1));
    // The tenth is the last within 14 u, and its burst takes one more.
    CHECK(count(EventType::died) == 11);
}

TEST_CASE_FIXTURE(Outfitter, "however many die at once, a tick runs only so many pulses") {
    own("reaper", R"("weapon": { "reach": 12, "half_angle": 180 })");
    charm(R"("on": "kill", "damage": 10)");
    for (int row = 0; row < 10; ++row) {
        for (int column = 0; column < 12; ++column) {
            place(dummy(10), at(14.5 + column, 9.5 + 1.2 * row));
        }
    }
    begin(at(20, 8));
    tap({.view_tick = sim::no_lag, .strike = true}, one_tick);
    CHECK(count(EventType::flared) == sim::gear::max_pulses_a_tick);
    run(secs(0.2));
    CHECK(count(EventType::flared) > 2 * sim::gear::max_pulses_a_tick);
}

TEST_CASE("no kind of power works from home, even if the player has left it when it lands") {
    for (const std::string kind : kinds_of_power) {
        INFO(kind);
        Outfitter arena;
        arena.charm(R"("on": "strike", "damage": 10, "shove": 2, "inflicts": "slow", )" + kind);
        arena.place(dummy(), at(8, 15));
        arena.begin(at(4.5, 15));
        arena.walk_to(first_seat, at(6, 13));
        arena.tap(strike_ahead, secs(1.2));
        CHECK(arena.count(EventType::deflected) == 1);
        CHECK(arena.enemy().hp == 100);
        CHECK(arena.enemy().at == at(8, 15));
        CHECK(arena.enemy().statuses.empty());
    }
}

TEST_CASE_FIXTURE(Outfitter, "what was laid on the land stops hurting when its owner goes home") {
    charm(R"("on": "cast", "ahead": 4, "pulses": 8, "damage": 5)");
    place(dummy(), at(10, 15));
    begin(at(6, 15));
    walk_to(first_seat, at(3, 15));
    tap(cast_of(0), secs(4));
    CHECK(count(EventType::damaged) == 1);
    CHECK(count(EventType::deflected) == 7);
}

TEST_CASE("no kind of power takes an enemy below its floor from where it cannot answer") {
    for (const std::string kind : kinds_of_power) {
        INFO(kind);
        Outfitter arena;
        arena.charm(R"("on": "strike", "damage": 500, )" + kind);
        arena.lay(Tile::water, {21, 0, 23, 30});
        enemy::defs::Enemy guard = brawler();
        guard.unanswered_floor = Ratio{500};
        arena.place(guard, at(23.5, 15));
        arena.begin(at(19.5, 15));
        arena.tap(strike_ahead);
        CHECK((arena.count(EventType::deflected) > 0 || arena.until_event(EventType::deflected, secs(2))));
        CHECK(arena.enemy().hp == 50);
    }
}

} // namespace skerry::test
