#include "tests/sim/written.hpp"

namespace skerry::test {
namespace {

struct Shy : Written {
    Shy() {
        write("probe", R"("speed": 0, "detection_range": 20, "watched_range": 8, "watched_half_angle": 30,
              "behaviors": [{ "name": "hide", "when": { "watched": true } },
                            { "name": "creep", "when": { "watched": false } }, { "name": "wait" }])");
        load();
        put("probe", at(20, 15));
    }

    /// What the inspector says of the behavior that needs a watcher, once that player has faced that way.
    std::string verdict_when_facing(double direction, Seat seat = first_seat) {
        for (Ticks gone; gone < secs(0.5); gone += one_tick) {
            press(seat, {.view_tick = sim::no_lag, .aim = degrees(direction)});
            step();
        }
        return inspect().behaviors.at(0).why;
    }

    bool hides_when_facing(double direction, Seat seat = first_seat) {
        verdict_when_facing(direction, seat);
        REQUIRE(enemy().behavior != nullptr);
        REQUIRE(enemy().behavior->name != "wait");
        return enemy().behavior->name == "hide";
    }
};

TEST_CASE_FIXTURE(Shy, "an enemy is watched while a player faces it within its half-angle") {
    join(at(15, 15));
    CHECK(hides_when_facing(0));
    CHECK_FALSE(hides_when_facing(35));
    CHECK(hides_when_facing(-25));
    CHECK(says(inspect().behaviors.at(1).why, "a player is watching it"));
    CHECK(says(verdict_when_facing(180), "no player within 8 u and in sight is facing it"));
}

TEST_CASE_FIXTURE(Shy, "any player watches who is near, in sight and away from home") {
    bool counts = false;
    Vec2 place = at(20, 9);
    SUBCASE("one who is not its target") {
        counts = true;
    }
    SUBCASE("one who is too far") {
        place = at(20, 5);
    }
    SUBCASE("one behind a wall") {
        lay(Tile::wall, {19, 11, 22, 12});
    }
    SUBCASE("one at home") {
        lay(Tile::home, {18, 7, 23, 11});
    }
    join(at(23, 15));
    const Seat other = join(place);
    CHECK(hides_when_facing(90, other) == counts);
    CHECK(enemy().target == player().id);
}

} // namespace
} // namespace skerry::test
