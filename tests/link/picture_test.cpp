#include "tests/link/stage.hpp"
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
    int frames_still = 0; ///< Of the first enemy.
};

Motion watch(Stage& stage, Time span) {
    Motion motion;
    std::vector<Enemy> before = stage.view.enemies;
    stage.run(span, {}, [&] {
        REQUIRE(stage.view.enemies.size() == before.size());
        for (std::size_t i = 0; i < before.size(); ++i) {
            const Vec2 at = stage.view.enemies[i].at;
            motion.longest_step = std::max(motion.longest_step, length(at - before[i].at));
            motion.worst_error = std::max(motion.worst_error, length(at - Stage::enemy_at(stage.view.tick)));
        }
        ++motion.frames;
        motion.frames_still += stage.view.enemies[0].at == before[0].at ? 1 : 0;
        before = stage.view.enemies;
    });
    return motion;
}

constexpr Length step_per_frame = Stage::enemy_stride / 2;

TEST_CASE("on a bad link an enemy is where it was at the moment shown, and never jumps") {
    Stage stage(rough);
    stage.run(3s);
    const Motion motion = watch(stage, 60s);
    CHECK(motion.worst_error < 30);
    CHECK(motion.longest_step < step_per_frame * 3 / 2);
    CHECK(motion.frames_still < motion.frames / 100);
}

TEST_CASE("enemies whose pages are lost while others arrive catch up without a jump") {
    Stage stage(rough, 130);
    stage.run(3s);
    CHECK(watch(stage, 15s).longest_step < step_per_frame * 3);
}

TEST_CASE("an enemy glides to its own next place, and never to a neighbour's or its slot's next holder's") {
    const Stage stage(calm);
    Picture picture(std::make_shared<const world::Catalogue>(stage.catalogue));
    const auto enemy = [](std::uint16_t slot, std::uint32_t id, Length x) {
        return replica::Enemy{slot, replica::EnemyTransform::quantise({x, one_u}, 0, {}), {ActorId{id}}};
    };
    const auto send = [&](Ticks tick, std::vector<replica::Enemy> first, std::vector<replica::Enemy> second) {
        REQUIRE(picture.receive({.epoch = stage.catalogue.epoch,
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
    picture.draw(10.5, view);
    std::vector<Length> shown(view.enemies.size());
    std::ranges::transform(view.enemies, shown.begin(), [](const Enemy& each) { return each.at.x; });
    CHECK(shown == std::vector<Length>{1250, 2000, 3000, 4250, 5250, 6000});
}

TEST_CASE("the delay grows with jitter, and shrinks again when it passes") {
    Stage stage({50ms});
    stage.run(5s);
    const Time steady = stage.view.figures.delay;
    CHECK(steady < 70ms);
    stage.weather.jitter = 50ms;
    stage.run(5s);
    CHECK(stage.view.figures.delay > steady + 25ms);
    const Motion motion = watch(stage, 10s);
    CHECK(motion.frames_still < motion.frames / 100);
    stage.weather.jitter = {};
    stage.run(5s);
    CHECK(stage.view.figures.delay < steady + 5ms);
}

TEST_CASE("on a bad link the view tick stays within the lag that the server honours") {
    Stage stage(rough);
    stage.run(3s);
    stage.run(60s, {}, [&] { REQUIRE(stage.view.figures.view_lag <= world::max_view_lag); });
}

TEST_CASE("the view and the inputs keep pace with a server that slows and recovers") {
    Stage stage({20ms, 5ms});
    stage.run(3s);
    for (const double pace : {0.5, 0.9, 1.0}) {
        stage.server_pace = pace;
        stage.run(12s);
        CHECK(stage.view.figures.pace == doctest::Approx(pace).epsilon(0.02));
        const std::size_t applied = stage.applied.size();
        const Motion motion = watch(stage, 4s);
        CHECK(motion.frames_still < motion.frames / 50);
        CHECK(static_cast<double>(stage.applied.size() - applied) ==
              doctest::Approx(120 * pace).epsilon(0.05));
        CHECK(stage.view.figures.view_lag <= world::max_view_lag);
    }
}

TEST_CASE("through an outage the view waits, never goes back, and then cuts to the present") {
    Stage stage({20ms});
    stage.run(2s);
    double shown = stage.view.tick;
    const auto never_back = [&] { REQUIRE(std::exchange(shown, stage.view.tick) <= stage.view.tick); };
    stage.weather.loss = {1000};
    stage.run(2s, {}, never_back);
    CHECK(stage.state.tick.count - stage.view.tick > 55);
    stage.weather.loss = {0};
    stage.run(200ms, {}, never_back);
    CHECK(stage.state.tick.count - stage.view.tick < 8);
}

TEST_CASE("a stall of one's own does not lengthen the delay") {
    Stage stage({20ms});
    stage.run(3s);
    const Time before = stage.view.figures.delay;
    for (int stalls = 0; stalls < 4; ++stalls) {
        stage.frame_time = 300ms;
        stage.frame();
        stage.frame_time = Time{1.0 / 60};
        stage.run(400ms);
    }
    CHECK(stage.view.figures.delay < before + 10ms);
}

TEST_CASE("an event is released once, in the frame that reaches its tick") {
    Stage stage({75ms});
    stage.run(2s);
    stage.events = {{.type = world::EventType::wipe}};
    const Ticks tick = stage.state.tick + one_tick;
    std::vector<Ticks> released;
    stage.run(1s, {},
              [&] { released.insert(released.end(), stage.view.events.size(), stage.view.whole_tick()); });
    CHECK(released == std::vector{tick});
}

TEST_CASE("the first picture shows a telegraph that is running, whichever of its ticks that is") {
    constexpr Ticks lasts{27};
    for (Ticks gone; gone < lasts; gone += one_tick) {
        Stage stage(calm);
        const Ticks starts = stage.state.tick + one_tick - gone;
        stage.state.telegraphs = {
            {.id = 1, .starts = starts, .hits = starts + lasts, .ends = starts + lasts}};
        stage.frame();
        REQUIRE(stage.view.status == Status::playing);
        CHECK(stage.view.telegraphs == stage.state.telegraphs);
    }
}

TEST_CASE("a friend who is put elsewhere does not glide there") {
    Stage stage(calm);
    const Vec2 fell{25000, 25000};
    stage.state.players.push_back({.seat = Seat{1}, .actor_id = ActorId{2}, .motion = {.at = fell}});
    stage.run(1s);
    stage.state.players[1].motion.at = stage.catalogue.home;
    stage.run(1s, {}, [&] {
        const Vec2 at = stage.view.players[1].motion.at;
        CHECK((at == fell || at == stage.catalogue.home));
    });
    CHECK(stage.view.players[1].motion.at == stage.catalogue.home);
}

TEST_CASE("the map shows a room's gates shut while it is") {
    Stage stage(calm);
    const world::TileAt gate = stage.catalogue.rooms[0].gates[1];
    for (const auto& [room, tile] : {std::pair{replica::RoomState::shut, world::Tile::closed_gate},
                                     {replica::RoomState::cleared, world::Tile::open_gate}}) {
        stage.state.rooms[0] = room;
        stage.run(500ms);
        CHECK(stage.view.map->at(gate) == tile);
    }
}

TEST_CASE("a new land comes whole, with its first events, even when its pages overtake its catalogue") {
    Stage stage({40ms}, 40);
    stage.run(1s);
    stage.state.epoch = ++stage.catalogue.epoch;
    stage.catalogue.archetypes.push_back(stage.catalogue.archetypes[0]);
    stage.state.enemies = {{.slot = 3, .net = {.actor_id = ActorId{99}, .archetype = world::Archetype{2}}}};
    stage.events = {{.type = world::EventType::docked}};
    stage.send_catalogue(400ms);
    std::size_t events = 0;
    stage.run(1s, {}, [&] {
        const bool arrived = stage.view.catalogue->epoch == stage.catalogue.epoch;
        REQUIRE(stage.view.enemies.size() == (arrived ? 1 : 40));
        events += stage.view.events.size();
    });
    CHECK(stage.view.enemy(ActorId{99}) != nullptr);
    CHECK(events == 1);
}

TEST_CASE("chat keeps its latest lines and counts them all") {
    Stage stage(calm);
    for (int line = 1; line <= 130; ++line) {
        stage.send(encode(replica::Chat{.text = std::to_string(line)}));
    }
    stage.frame();
    CHECK(stage.view.chat_count == 130);
    CHECK(stage.view.chat.front().text == "31");
    CHECK(stage.view.chat.back().text == "130");
}

TEST_CASE("a bad message is counted and passed over") {
    Stage stage(calm);
    stage.send({1, 2, 3});
    stage.run(1s);
    CHECK(stage.view.figures.bad_messages == 1);
    CHECK(stage.view.status == Status::playing);
}

TEST_CASE("a bad catalogue, or nothing but bad pages, ends the view with the reason") {
    Stage stage(calm);
    stage.run(1s);
    std::string reason;
    SUBCASE("catalogue") {
        stage.catalogue.box_model = 9;
        stage.send_catalogue();
        reason = "names a model that it lacks";
    }
    SUBCASE("pages") {
        stage.state.enemies[0].net.archetype = world::Archetype{9};
        reason = "an archetype or a clip";
    }
    stage.run(6s);
    CHECK(stage.view.status == Status::ended);
    CHECK(stage.view.exit_status == core::exit_status::failed);
    CHECK(skerry::test::contains(stage.view.error, reason));
}

} // namespace
} // namespace skerry::link::test
