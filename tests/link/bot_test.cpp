#include "shared/brain/brain.hpp"
#include "tests/link/virtual_game.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::link::test {
namespace {

void let_bot_play(VirtualGame& game, Time span) {
    brain::Brain brain;
    for (Time played{}; played < span; played += game.frame_time) {
        game.frame(brain.decide(game.view));
    }
}

TEST_CASE("a bot goes round a wall to a fallen friend, and stays by them") {
    VirtualGame game(bad_link, 0);
    const Vec2 fallen{9000, 1000};
    game.state.players[0].motion.at = {13500, 1500};
    game.state.players.push_back(
        {.seat = Seat{1}, .actor_id = ActorId{2}, .motion = {.at = fallen}, .stance = world::Stance::down});
    let_bot_play(game, 6s);
    CHECK(within(game.state.players[0].motion.at, fallen, game.catalogue.player.revive_radius));
}

TEST_CASE("a badly hurt bot goes home, and does not press ready there") {
    VirtualGame game(bad_link, 0);
    game.state.players[0].hp = 10;
    let_bot_play(game, 6s);
    CHECK(game.catalogue.map.under(game.state.players[0].motion.at) == world::Tile::home);
    CHECK(std::ranges::count(game.applied, true, &world::Input::toggle_ready) == 0);
}

TEST_CASE("a bot follows a friend who is ready, and waits for its own press to show") {
    VirtualGame game(bad_link, 0);
    game.state.docking.departs_at = Ticks{18000};
    game.state.players[0].motion.at = {4500, 9500};
    game.state.players.push_back({.seat = Seat{1}, .actor_id = ActorId{2}, .ready = true});
    let_bot_play(game, 1500ms);
    CHECK(std::ranges::count(game.applied, true, &world::Input::toggle_ready) == 1);
}

} // namespace
} // namespace skerry::link::test
