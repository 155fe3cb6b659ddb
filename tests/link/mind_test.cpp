#include "client/bot/mind.hpp"
#include "tests/link/stage.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::link::test {
namespace {

void let_bot_play(Stage& stage, Time span) {
    bot::Mind mind;
    for (Time played{}; played < span; played += stage.frame_time) {
        stage.frame(mind.decide(stage.view));
    }
}

TEST_CASE("a bot goes round a wall to a fallen friend, and stays by them") {
    Stage stage(rough, 0);
    const Vec2 fallen{9000, 1000};
    stage.state.players[0].motion.at = {13500, 1500};
    stage.state.players.push_back(
        {.seat = Seat{1}, .actor_id = ActorId{2}, .motion = {.at = fallen}, .stance = world::Stance::down});
    let_bot_play(stage, 6s);
    CHECK(within(stage.state.players[0].motion.at, fallen, stage.catalogue.player.revive_radius));
}

TEST_CASE("a badly hurt bot goes home, and does not press ready there") {
    Stage stage(rough, 0);
    stage.state.players[0].hp = 10;
    let_bot_play(stage, 6s);
    CHECK(stage.catalogue.map.under(stage.state.players[0].motion.at) == world::Tile::home);
    CHECK(std::ranges::count(stage.applied, true, &world::Input::toggle_ready) == 0);
}

TEST_CASE("a bot follows a friend who is ready, and waits for its own press to show") {
    Stage stage(rough, 0);
    stage.state.docking.departs_at = Ticks{18000};
    stage.state.players[0].motion.at = {4500, 9500};
    stage.state.players.push_back({.seat = Seat{1}, .actor_id = ActorId{2}, .ready = true});
    let_bot_play(stage, 1500ms);
    CHECK(std::ranges::count(stage.applied, true, &world::Input::toggle_ready) == 1);
}

} // namespace
} // namespace skerry::link::test
