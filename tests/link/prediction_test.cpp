#include "tests/link/virtual_game.hpp"

#include "shared/replica/board/changes.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::link::test {
namespace {

constexpr world::Input east{.move_x = 127};
constexpr world::Input west{.move_x = -127};
constexpr Length walk_per_frame = 83;

VirtualGame settled(LinkConditions conditions, Time frame_time = Time{1.0 / 60}) {
    VirtualGame game(conditions);
    game.frame_time = frame_time;
    game.run(3s);
    game.applied.clear();
    return game;
}

Length step_east(VirtualGame& game, const world::Input& controls) {
    const Length before = game.me().motion.at.x;
    game.frame(controls);
    return game.me().motion.at.x - before;
}

TEST_CASE("on a bad link the character starts, turns and stops on the very next frame") {
    VirtualGame game = settled(bad_link, Time{1.0 / 61});
    for (int frames = 1; frames < 40; ++frames) {
        for (const world::Input& controls : {east, west, world::Input{}}) {
            for (int frame = 0; frame < frames; ++frame) {
                REQUIRE(std::abs(step_east(game, controls) - controls.move_x * walk_per_frame / 127) <= 6);
            }
        }
    }
}

TEST_CASE("the character comes to rest exactly where the server has it, even at 25% loss") {
    VirtualGame game = settled({75ms, 30ms, {250}});
    game.run(700ms, east);
    game.frame({.move_y = -127, .dodge = true});
    game.run(5s, {.move_x = -60, .move_y = -110});
    game.run(2s);
    CHECK(game.me().motion.at == game.state.players[0].motion.at);
    CHECK(game.me().motion.at.y == game.catalogue.player.half_size);
}

TEST_CASE("a character with another dodge is predicted by the board's rules, and is never pulled back") {
    VirtualGame game = settled({150ms});
    game.equipped = {.dodge_speed = {24000}, .dodge_time = Ticks{6}, .dodge_cooldown = Ticks{40}};
    for (Bytes& message :
         replica::board_messages({.epoch = game.catalogue.epoch, .seats = {{.rules = *game.equipped}}})) {
        game.send(std::move(message));
    }
    game.run(1s);
    const Vec2 start = game.me().motion.at;
    game.frame({.aim = core::half_turn, .dodge = true});
    game.run(280ms);
    // The server has not yet answered.
    CHECK(within(game.me().motion.at, start - Vec2{4800, 0}, 200));
    game.run(1s, {}, [&] { CHECK(within(game.me().motion.at, start - Vec2{4800, 0}, 200)); });
    CHECK(game.me().motion.at == game.state.players[0].motion.at);
}

TEST_CASE("a misprediction is eased away, but being put far off is not") {
    VirtualGame game = settled(bad_link);
    Vec2& truth = game.state.players[0].motion.at;
    truth.x += one_u;
    for (int frame = 0; frame < 90; ++frame) {
        CHECK(Range{0, one_u / 5}.holds(step_east(game, {})));
    }
    CHECK(game.me().motion.at == truth);

    const Vec2 before = std::exchange(truth, game.catalogue.home);
    game.run(1s, {}, [&] { CHECK((game.me().motion.at == before || game.me().motion.at == truth)); });
    CHECK(game.me().motion.at == truth);
}

TEST_CASE("a character that cannot move is not predicted to") {
    VirtualGame game = settled(bad_link);
    game.state.players[0].ability = {{0}, false};
    game.run(1s);
    CHECK(step_east(game, {.move_x = 127, .strike = true, .dodge = true}) == 0);
    CHECK_FALSE(game.view.began.dodge);
}

TEST_CASE("thirty inputs go out each second at any frame rate") {
    for (const double rate : {7.0, 24.0, 30.0, 144.0, 1000.0}) {
        VirtualGame game = settled(perfect_link, Time{1 / rate});
        game.run(4s);
        CHECK(Range<std::size_t>{115, 125}.holds(game.applied.size()));
    }
}

TEST_CASE("a press of one frame reaches the server exactly once, wherever in a tick it falls") {
    VirtualGame game = settled(bad_link, 1ms);
    constexpr int presses = 40;
    int dodges_shown = 0;
    const auto note = [&] { dodges_shown += game.view.began.dodge ? 1 : 0; };
    for (int press = 0; press < presses; ++press) {
        game.frame({.strike = true,
                    .dodge = true,
                    .cast = true,
                    .toggle_ready = true,
                    .technique = world::TechniqueId{2}});
        CHECK(game.me().stance == world::Stance::dodging);
        note();
        game.frame_time = 9ms;
        game.run(1s, {}, note);
        game.frame_time = 1ms;
    }
    for (const auto button :
         {&world::Input::strike, &world::Input::dodge, &world::Input::cast, &world::Input::toggle_ready}) {
        CHECK(std::ranges::count(game.applied, true, button) == presses);
    }
    CHECK(std::ranges::count(game.applied, world::TechniqueId{2}, &world::Input::technique) >= presses);
    CHECK(dodges_shown == presses);
}

TEST_CASE("two presses of ready within a tick are two presses") {
    VirtualGame game = settled(perfect_link, 1ms);
    game.frame({.toggle_ready = true});
    game.frame({.toggle_ready = true});
    game.run(200ms);
    CHECK(std::ranges::count(game.applied, true, &world::Input::toggle_ready) == 2);
}

TEST_CASE("a tap on a direction moves the character for as long as it was held") {
    VirtualGame game = settled(perfect_link, 10ms);
    const Length before = game.state.players[0].motion.at.x;
    game.frame(east);
    game.run(500ms);
    CHECK(Range{48, 52}.holds(game.state.players[0].motion.at.x - before));
}

TEST_CASE("a dodge names the tick that was on screen when it was pressed, and goes the way then held") {
    VirtualGame game = settled(bad_link, 7ms);
    for (int press = 0; press < 20; ++press) {
        const Ticks on_screen = game.view.whole_tick();
        game.applied.clear();
        game.frame({.move_x = 127, .dodge = true});
        game.run(1s, west);
        const auto dodge = std::ranges::find(game.applied, true, &world::Input::dodge);
        REQUIRE(dodge != game.applied.end());
        CHECK(dodge->view_tick == on_screen);
        CHECK(dodge->move_x == 127);
    }
}

TEST_CASE("a held strike is announced once for each swing") {
    VirtualGame game = settled(bad_link);
    int swings = 0;
    const Time span{game.catalogue.player.strike_interval.seconds() * 9.5};
    game.run(span, {.strike = true}, [&] { swings += game.view.began.strike ? 1 : 0; });
    CHECK(swings == 10);
}

} // namespace
} // namespace skerry::link::test
