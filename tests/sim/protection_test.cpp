#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

// No free kills: what a player does from home, and damage that an enemy cannot answer.

namespace skerry::test {
namespace {

using world::Reason;

struct Standoff : Arena {
    Standoff() { kind.unanswered_floor = Ratio{500}; }

    enemy::defs::Enemy kind = brawler();

    void start(Vec2 player) {
        place(kind, at(20, 15));
        join(player);
        step();
    }

    Reason last_reason() const {
        const std::vector<TimedEvent> deflections = events(EventType::deflected);
        return deflections.empty() ? Reason::none : static_cast<Reason>(deflections.back().detail);
    }

    void give_technique(const enemy::defs::Effect& effect) {
        content.techniques = {{.id = "spell", .effect = effect, .damage = 10, .cooldown = secs(9)}};
        content.player_techniques = 1;
    }
};

} // namespace

TEST_CASE_FIXTURE(Standoff, "nothing that a player does from home has any effect on an enemy") {
    lay(Tile::home, {0, 0, 19, 30});
    kind = watcher();
    world::Input input{.view_tick = sim::no_lag, .cast = true};
    enemy::defs::Effect effect{.reach = 3000, .travel = 3000, .inflicts = Status::charm};
    SUBCASE("a strike") {
        input = {.view_tick = sim::no_lag, .strike = true};
    }
    SUBCASE("an arc") {}
    SUBCASE("a projectile") {
        effect.kind = AttackKind::projectile;
    }
    SUBCASE("a lob, though the player has left home when it lands") {
        effect.kind = AttackKind::lob;
        kind.detection_range = 0;
        walk_to(first_seat, at(19.5, 13));
    }
    give_technique(effect);
    place(kind, at(20, 15));
    join(at(18.5, 15));
    press(first_seat, input);
    run(secs(1.5));
    CHECK(count(EventType::deflected) == 1);
    CHECK(last_reason() == Reason::home);
    CHECK(enemy().hp == 100);
    CHECK(count(EventType::status) == 0);
    CHECK(count(EventType::aggro) == 0);
}

TEST_CASE_FIXTURE(Standoff, "damage that an enemy cannot answer stops at its floor, and says why") {
    Vec2 stand = at(15, 15.5);
    Reason reason = Reason::unreachable;
    SUBCASE("across water") {
        lay(Tile::water, {16, 0, 19, 30});
    }
    SUBCASE("through a gap that it does not fit") {
        kind.half_size = 700;
        lay(Tile::wall, {16, 0, 19, 15});
        lay(Tile::wall, {16, 16, 19, 30});
    }
    SUBCASE("beyond the reach of a rooted one") {
        kind.speed = {};
    }
    SUBCASE("within an attack's range but not its shape") {
        lay(Tile::water, {16, 0, 19, 30});
        kind.attacks[0].range.max = 9000;
    }
    SUBCASE("within the range of an attack that no behavior would start there") {
        lay(Tile::water, {16, 0, 19, 30});
        kind.attacks[0] = attack_of_kind(AttackKind::projectile);
        kind.behaviors[0].when.distance.min = 7000;
    }
    SUBCASE("past its leash") {
        stand = at(5, 15);
        reason = Reason::beyond_leash;
    }
    SUBCASE("a step from home") {
        lay(Tile::home, {0, 0, 15, 30});
        reason = Reason::home;
    }
    start(stand);
    hit(0, 30);
    CHECK(last_reason() == Reason::none);
    hit(0, 500);
    CHECK(enemy().hp == 50);
    CHECK(events(EventType::damaged).back().amount == 20);
    CHECK(events(EventType::deflected).back().amount == 480);
    hit(0, 500, first_seat, Status::freeze);
    CHECK(enemy().hp == 50);
    CHECK(enemy().statuses.empty());
    CHECK(last_reason() == reason);
    CHECK(inspect().protection.ends_with("cannot take it below 50%"));
}

TEST_CASE_FIXTURE(Standoff, "what a player has set going does not finish an enemy while they are down") {
    place(kind, at(20, 15));
    join(at(18, 15), false);
    step();
    REQUIRE(until([&] { return player().hp == 0; }, secs(120)));
    hit(0, 500);
    CHECK(enemy().hp == 50);
    CHECK(last_reason() == Reason::unreachable);
}

TEST_CASE_FIXTURE(Standoff, "an enemy that can answer can be killed from a distance") {
    SUBCASE("in the open") {}
    SUBCASE("across water that it can shoot over") {
        lay(Tile::water, {16, 0, 19, 30});
        kind.attacks[0] = attack_of_kind(AttackKind::projectile);
    }
    SUBCASE("from anywhere, if it has no floor") {
        lay(Tile::water, {16, 0, 19, 30});
        kind.unanswered_floor = Ratio{0};
    }
    start(at(12, 15));
    CHECK(inspect().protection.empty());
    hit(0, 500);
    CHECK(enemy().phase == Phase::dead);
}

TEST_CASE_FIXTURE(Standoff, "a small rock in the way protects an enemy only until it has had a swing") {
    lay(Tile::wall, {15, 14, 17, 16});
    join(at(12, 15));
    start(at(21.5, 15));
    hit(0, 500);
    CHECK(enemy().hp == 50);
    REQUIRE(until_event(EventType::hit));
    hit(0, 500);
    CHECK(enemy().phase == Phase::dead);
}

TEST_CASE_FIXTURE(Standoff, "damage over time and devil stop at the floor too") {
    lay(Tile::water, {16, 0, 19, 30});
    start(at(15, 15));
    SUBCASE("poison") {
        hit(0, 42, first_seat, Status::poison);
    }
    SUBCASE("devil") {
        hit(0, 1, first_seat, Status::devil);
    }
    run(secs(3.5));
    CHECK(enemy().hp == 50);
    CHECK(last_reason() == Reason::unreachable);
}

TEST_CASE_FIXTURE(Standoff,
                  "a fight between a charmed enemy and a wild one is judged from where the charmer stands") {
    enemy::defs::Enemy other = brawler();
    other.attack = 500;
    other.hp = 1000;
    kind.immune_to_hurt = true;
    other.immune_to_hurt = true;
    std::uint32_t charmed = 1;
    bool across_water = true;
    SUBCASE("a charmed ally attacks it") {}
    SUBCASE("it is the one that is charmed") {
        charmed = 0;
    }
    SUBCASE("the charmer is within its reach") {
        across_water = false;
    }
    if (across_water) {
        lay(Tile::water, {14, 0, 17, 30});
    }
    place(kind, at(20, 15));
    place(other, at(21.5, 15));
    join(at(12, 15));
    step();
    hit(charmed, 1, first_seat, Status::charm);
    run(secs(1.2));
    CHECK(enemy().hp == (across_water ? 50 : 0));
}

TEST_CASE_FIXTURE(Standoff, "an enemy that is kept stunned cannot be killed until it has had a swing") {
    start(at(18.5, 15));
    for (int round = 0; round < 80; ++round) {
        hit(0, 1, first_seat, Status::stun);
    }
    CHECK(enemy().hp == 50);
    CHECK(last_reason() == Reason::helpless);
    REQUIRE(until_event(EventType::hit));
    hit(0, 1, first_seat, Status::stun);
    hit(0, 500);
    CHECK(enemy().phase == Phase::dead);
}

TEST_CASE_FIXTURE(Standoff,
                  "an enemy cannot be killed from behind while a decoy holds it from across water") {
    lay(Tile::water, {16, 0, 19, 30});
    start(at(15, 15));
    join(at(22, 15));
    step();
    hit(0, 500, second_seat);
    CHECK(enemy().hp == 50);
    CHECK(last_reason() == Reason::helpless);
}

TEST_CASE_FIXTURE(Standoff, "a friend who stands in an enemy's way buys no free kill, and is turned on") {
    start(at(15, 15));
    join(at(18.5, 15));
    run(secs(2));
    hit(0, 500);
    CHECK(enemy().hp == 50);
    CHECK(last_reason() == Reason::helpless);
    REQUIRE(until_event(EventType::hit, secs(5)));
    CHECK(events(EventType::hit).back().target == player(second_seat).id);
}

TEST_CASE_FIXTURE(Standoff, "a returning enemy cannot be killed outright, and turns on its attacker") {
    start(at(15, 15));
    walk_to(first_seat, at(1, 15));
    REQUIRE(until_phase(0, Phase::returning));
    join(enemy().at + at(0, 2));
    hit(0, 500, second_seat);
    CHECK(enemy().hp == 50);
    CHECK(enemy().target == player(second_seat).id);
}

} // namespace skerry::test
