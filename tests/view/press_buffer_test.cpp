#include "client/view/input/press_buffer.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

/// One character, whose frames are a tick long and are predicted at once.
struct PressFixture {
    PressFixture() {
        shown.seat = Seat{0};
        shown.players = {{{.actor_id = ActorId{1}, .motion = {.at = {20000, 20000}}}}};
    }

    void tap(const world::Input& input, double then_seconds) {
        frame(input);
        for (Ticks gone; gone < Ticks::from_seconds(then_seconds); gone += one_tick) {
            frame({});
        }
    }
    void frame(const world::Input& input) {
        link::Player& me = shown.players[0];
        shown.began = walk(me.motion, presses.apply(input, shown, 1.0F / 30), me.ability, {}, map, {});
        strikes += shown.began.strike ? 1 : 0;
        dodges += shown.began.dodge ? 1 : 0;
    }

    world::TileMap map{64, 64, world::Tile::floor};
    link::View shown;
    view::PressBuffer presses;
    int strikes = 0;
    int dodges = 0;
};

TEST_CASE("a second press of strike or dodge either happens once or is shown as refused, whenever it comes") {
    for (int ticks = 1; ticks < 35; ++ticks) {
        for (const bool dodge : {false, true}) {
            INFO(ticks, dodge);
            const world::Input press{.strike = !dodge, .dodge = dodge};
            PressFixture player;
            player.tap(press, ticks / 30.0);
            player.frame(press);
            const bool refused =
                player.presses.refusal(dodge ? view::Action::dodge : view::Action::strike) > 0;
            player.tap({}, 2);
            CHECK(player.strikes + player.dodges == (refused ? 1 : 2));
            CHECK(refused == (dodge && ticks < 19));
        }
    }
}

TEST_CASE_FIXTURE(PressFixture, "a strike pressed during a roll happens as it ends") {
    tap({.dodge = true}, 0.1);
    tap({.strike = true}, 1);
    CHECK(strikes == 1);
}

TEST_CASE_FIXTURE(PressFixture, "a press that was waiting when the player was stunned is refused") {
    tap({.strike = true}, 0.1);
    frame({.strike = true});
    shown.players[0].ability.can_attack = false;
    frame({});
    CHECK(presses.refusal(view::Action::strike) > 0);
    shown.players[0].ability.can_attack = true;
    tap({}, 1);
    CHECK(strikes == 1);
}

TEST_CASE_FIXTURE(
    PressFixture,
    "a cast that the server refused marks that technique for a moment, and a friend's does not") {
    shown.events = {{.type = world::EventType::refused, .source = ActorId{1}, .detail = 2},
                    {.type = world::EventType::refused, .source = ActorId{2}, .detail = 3}};
    frame({});
    CHECK(presses.refusal(view::technique_action(2)) == 1);
    CHECK(presses.refusal(view::technique_action(3)) == 0);
    shown.events.clear();
    tap({}, 0.5);
    CHECK(presses.refusal(view::technique_action(2)) == 0);
}

} // namespace
} // namespace skerry::test
