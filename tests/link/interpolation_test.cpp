#include "tests/link/virtual_game.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::link::test {
namespace {

/// How the enemies on screen moved, frame by frame.
struct Motion {
    Length longest_step = 0;
    Length worst_error = 0;
    int frames = 0;
    int frames_still = 0; ///< Frames in which the first enemy did not move.
};

Motion watch(VirtualGame& game, Time span) {
    Motion motion;
    std::vector<Enemy> before = game.view.enemies;
    game.run(span, {}, [&] {
        REQUIRE(game.view.enemies.size() == before.size());
        for (std::size_t i = 0; i < before.size(); ++i) {
            const Vec2 at = game.view.enemies[i].at;
            motion.longest_step = std::max(motion.longest_step, length(at - before[i].at));
            motion.worst_error =
                std::max(motion.worst_error, length(at - VirtualGame::enemy_at(game.view.tick)));
        }
        ++motion.frames;
        motion.frames_still += game.view.enemies[0].at == before[0].at ? 1 : 0;
        before = game.view.enemies;
    });
    return motion;
}

constexpr Length step_per_frame = VirtualGame::enemy_stride / 2;

TEST_CASE("on a bad link an enemy is where it was at the moment shown, and never jumps") {
    VirtualGame game(bad_link);
    game.run(3s);
    const Motion motion = watch(game, 60s);
    CHECK(motion.worst_error < 30);
    CHECK(motion.longest_step < step_per_frame * 3 / 2);
    CHECK(motion.frames_still < motion.frames / 100);
}

TEST_CASE("enemies whose pages are lost while others arrive catch up without a jump") {
    VirtualGame game(bad_link, 130);
    game.run(3s);
    CHECK(watch(game, 15s).longest_step < step_per_frame * 3);
}

TEST_CASE("an enemy glides to its own next place, and never to a neighbour's or its slot's next holder's") {
    const VirtualGame game(perfect_link);
    Interpolator interpolator(std::make_shared<const world::Catalogue>(game.catalogue));
    const auto enemy = [](std::uint16_t slot, std::uint32_t id, Length x) {
        return replica::Enemy{slot, replica::EnemyTransform::quantise({x, one_u}, 0, {}), {ActorId{id}}};
    };
    const auto send = [&](Ticks tick, std::vector<replica::Enemy> first, std::vector<replica::Enemy> second) {
        REQUIRE(interpolator.receive({.epoch = game.catalogue.epoch,
                                      .tick = tick,
                                      .block_count = 2,
                                      .blocks = {{0, 31, std::move(first)}, {32, 63, std::move(second)}}},
                                     std::nullopt));
    };
    // Slot 1 empties, slot 2 fills, slot 3 changes hands, and slot 40 is the last of its block to be left.
    send({10}, {enemy(0, 1, 1000), enemy(1, 2, 2000), enemy(3, 3, 3000), enemy(31, 4, 4000)},
         {enemy(40, 5, 5000), enemy(41, 6, 6000)});
    send({11}, {enemy(0, 1, 1500), enemy(2, 7, 2500), enemy(3, 8, 3500), enemy(31, 4, 4500)},
         {enemy(40, 5, 5500)});
    View view;
    interpolator.draw(10.5, view);
    std::vector<Length> shown(view.enemies.size());
    std::ranges::transform(view.enemies, shown.begin(), [](const Enemy& each) { return each.at.x; });
    CHECK(shown == std::vector<Length>{1250, 2000, 3000, 4250, 5250, 6000});
}

TEST_CASE("the delay grows with jitter, and shrinks again when it passes") {
    VirtualGame game({50ms});
    game.run(5s);
    const Time steady = game.view.net_stats.delay;
    CHECK(steady < 70ms);
    game.conditions.jitter = 50ms;
    game.run(5s);
    CHECK(game.view.net_stats.delay > steady + 25ms);
    const Motion motion = watch(game, 10s);
    CHECK(motion.frames_still < motion.frames / 100);
    game.conditions.jitter = {};
    game.run(5s);
    CHECK(game.view.net_stats.delay < steady + 5ms);
}

TEST_CASE("on a bad link the view tick stays within the lag that the server honours") {
    VirtualGame game(bad_link);
    game.run(3s);
    game.run(60s, {}, [&] { REQUIRE(game.view.net_stats.view_lag <= world::max_view_lag); });
}

TEST_CASE("the view and the inputs keep pace with a server that slows and recovers") {
    VirtualGame game({20ms, 5ms});
    game.run(3s);
    for (const double pace : {0.5, 0.9, 1.0}) {
        game.server_pace = pace;
        game.run(12s);
        CHECK(game.view.net_stats.pace == doctest::Approx(pace).epsilon(0.02));
        const std::size_t applied = game.applied.size();
        const Motion motion = watch(game, 4s);
        CHECK(motion.frames_still < motion.frames / 50);
        CHECK(static_cast<double>(game.applied.size() - applied) ==
              doctest::Approx(120 * pace).epsilon(0.05));
        CHECK(game.view.net_stats.view_lag <= world::max_view_lag);
    }
}

TEST_CASE("through an outage the view waits, never goes back, and then cuts to the present") {
    VirtualGame game({20ms});
    game.run(2s);
    double shown = game.view.tick;
    const auto never_back = [&] { REQUIRE(std::exchange(shown, game.view.tick) <= game.view.tick); };
    game.conditions.loss = {1000};
    game.run(2s, {}, never_back);
    CHECK(game.state.tick.count - game.view.tick > 55);
    game.conditions.loss = {0};
    game.run(200ms, {}, never_back);
    CHECK(game.state.tick.count - game.view.tick < 8);
}

TEST_CASE("a stall of one's own does not lengthen the delay") {
    VirtualGame game({20ms});
    game.run(3s);
    const Time before = game.view.net_stats.delay;
    for (int stalls = 0; stalls < 4; ++stalls) {
        game.frame_time = 300ms;
        game.frame();
        game.frame_time = Time{1.0 / 60};
        game.run(400ms);
    }
    CHECK(game.view.net_stats.delay < before + 10ms);
}

TEST_CASE("an event is released once, in the frame that reaches its tick") {
    VirtualGame game({75ms});
    game.run(2s);
    game.events = {{.type = world::EventType::wipe}};
    const Ticks tick = game.state.tick + one_tick;
    std::vector<Ticks> released;
    game.run(1s, {},
             [&] { released.insert(released.end(), game.view.events.size(), game.view.whole_tick()); });
    CHECK(released == std::vector{tick});
}

TEST_CASE("the first picture shows a telegraph that is running, whichever of its ticks that is") {
    constexpr Ticks lasts{27};
    for (Ticks gone; gone < lasts; gone += one_tick) {
        VirtualGame game(perfect_link);
        const Ticks starts = game.state.tick + one_tick - gone;
        game.state.telegraphs = {{.id = 1, .starts = starts, .hits = starts + lasts, .ends = starts + lasts}};
        game.frame();
        REQUIRE(game.view.status == Status::playing);
        CHECK(game.view.telegraphs == game.state.telegraphs);
    }
}

TEST_CASE("a friend who is put elsewhere does not glide there") {
    VirtualGame game(perfect_link);
    const Vec2 fell{25000, 25000};
    game.state.players.push_back({.seat = Seat{1}, .actor_id = ActorId{2}, .motion = {.at = fell}});
    game.run(1s);
    game.state.players[1].motion.at = game.catalogue.home;
    game.run(1s, {}, [&] {
        const Vec2 at = game.view.players[1].motion.at;
        CHECK((at == fell || at == game.catalogue.home));
    });
    CHECK(game.view.players[1].motion.at == game.catalogue.home);
}

TEST_CASE("the map shows a room's gates shut while it is") {
    VirtualGame game(perfect_link);
    const world::TileAt gate = game.catalogue.rooms[0].gates[1];
    for (const auto& [room, tile] : {std::pair{replica::RoomState::shut, world::Tile::closed_gate},
                                     {replica::RoomState::cleared, world::Tile::open_gate}}) {
        game.state.rooms[0] = room;
        game.run(500ms);
        CHECK(game.view.map->at(gate) == tile);
    }
}

TEST_CASE("a new land comes whole, with its first events, even when its pages overtake its catalogue") {
    VirtualGame game({40ms}, 40);
    game.run(1s);
    game.state.epoch = ++game.catalogue.epoch;
    game.catalogue.archetypes.push_back(game.catalogue.archetypes[0]);
    game.state.enemies = {{.slot = 3, .net = {.actor_id = ActorId{99}, .archetype = world::Archetype{2}}}};
    game.events = {{.type = world::EventType::docked}};
    game.send_catalogue(400ms);
    std::size_t events = 0;
    game.run(1s, {}, [&] {
        const bool arrived = game.view.catalogue->epoch == game.catalogue.epoch;
        REQUIRE(game.view.enemies.size() == (arrived ? 1 : 40));
        events += game.view.events.size();
    });
    CHECK(game.view.enemy(ActorId{99}) != nullptr);
    CHECK(events == 1);
}

TEST_CASE("chat keeps its latest lines and counts them all") {
    VirtualGame game(perfect_link);
    for (int line = 1; line <= 130; ++line) {
        game.send(encode(replica::Chat{.text = std::to_string(line)}));
    }
    game.frame();
    CHECK(game.view.chat_count == 130);
    CHECK(game.view.chat.front().text == "31");
    CHECK(game.view.chat.back().text == "130");
}

TEST_CASE("a bad message is counted and passed over") {
    VirtualGame game(perfect_link);
    game.send({1, 2, 3});
    game.run(1s);
    CHECK(game.view.net_stats.bad_messages == 1);
    CHECK(game.view.status == Status::playing);
}

TEST_CASE("a bad catalogue, or nothing but bad pages, ends the view with the reason") {
    VirtualGame game(perfect_link);
    game.run(1s);
    std::string reason;
    SUBCASE("catalogue") {
        game.catalogue.box_model = 9;
        game.send_catalogue();
        reason = "names a model that it lacks";
    }
    SUBCASE("pages") {
        game.state.enemies[0].net.archetype = world::Archetype{9};
        reason = "an archetype or a clip";
    }
    game.run(6s);
    CHECK(game.view.status == Status::ended);
    CHECK(game.view.exit_status == core::exit_status::failed);
    CHECK(skerry::test::contains(game.view.error, reason));
}

} // namespace
} // namespace skerry::link::test
