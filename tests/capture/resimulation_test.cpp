#include "server/content/load.hpp"
#include "server/record/replicate.hpp"
#include "server/scenario/scenario.hpp"
#include "server/sim/report.hpp"
#include "server/sim/revision.hpp"
#include "tests/capture/capture_tools.hpp"
#include "tests/capture/sample.hpp"
#include "tests/capture/scripted_game.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skerry::test {
namespace {

record::FrameWriter begin_with(const record::Frame& first, const Path& file) {
    return must(record::FrameWriter::create(file, capture::new_header(capture::Kind::server), first,
                                            {.force = true}));
}

/// Skips the tour's first docking.
record::Frame second_opening(ScriptedGame& game) {
    record::Frame frame = game.next_frame();
    while (frame.step.tick == Ticks{} || !frame.opening) {
        frame = game.next_frame();
    }
    return frame;
}

} // namespace

TEST_CASE("a capture that begins at a later docking verifies, with its carried and its kept characters") {
    const TempDir dir;
    // Enemies are put in another order on every 32nd tick, which may be the one on which they appear.
    for (const Ticks lasts : {Ticks{127}, Ticks{128}}) {
        ScriptedGame game(lasts.count, lasts);
        const record::Frame first = second_opening(game);
        REQUIRE_EQ(first.opening->start.characters.size(), 3);
        REQUIRE_EQ(first.state->players.size(), 2);
        REQUIRE_GT(first.opening->start.next_attack, 1);
        record::FrameWriter writer = begin_with(first, dir / "later.skcap");
        for (int tick = 0; tick < 140; ++tick) {
            writer.write(game.next_frame());
        }
        must(writer.file().finish());
        const Verification verdict = verify(dir / "later.skcap");
        CHECK_FALSE(verdict.differs_at);
        CHECK_EQ(verdict.ticks.count, 140);
    }
}

TEST_CASE("a later docking of an arena that has no home starts again as it was") {
    const scenario::Scenario arena =
        scenario::load_text(R"({"seconds": 1, "arena": {"size": [40, 30]}, "players": [{"at": [20, 15]}]})")
            .scenario.value();
    const sim::WorldPtr world = sim::make_world(arena.content, arena.setup);
    sim::step(*world, {.commands = {arena.players[0].join(Seat{}), sim::Depart{}}});
    const sim::WorldPtr restored = must(sim::restore_world(arena.content, sim::start_of(*world)));
    CHECK_EQ(sim::state_hash(*restored), sim::state_hash(*world));
}

TEST_CASE("a world that carries on from a save starts again with its bank and without its harvested nodes") {
    const auto content = content::load(content::read_data()).content;
    sim::Setup setup{.seed = 5, .cycle = 4, .difficulty = world::Difficulty::hard, .bank = 77};
    const auto& props = sim::land_for(*content, setup).props;
    setup.harvested = {std::ranges::find(props, world::PropKind::node, &world::PropEntry::kind)->at};
    const sim::WorldPtr world = sim::make_world(content, setup);
    replica::State state;
    record::replicate(*world, state);

    const TempDir dir;
    must(begin_with(record::frame_of(*world, {}, state, {}), dir / "a.skcap").file().finish());
    CHECK_FALSE(verify(dir / "a.skcap").differs_at);
}

TEST_CASE("one altered input or command is caught at its tick") {
    const TempDir dir;
    ScriptedGame(2, one_second * 60).record_to(dir / "true.skcap", Ticks{100});
    const auto caught_at = [&](std::int32_t tick, const std::function<void(sim::TickInput&)>& alter) {
        copy_steps(dir / "true.skcap", dir / "false.skcap", [&](record::Step& step) {
            if (step.tick.count == tick) {
                alter(step.input);
            }
        });
        return verify(dir / "false.skcap").differs_at.value_or(Ticks{-1}).count;
    };
    CHECK_EQ(caught_at(50, [](sim::TickInput& /*input*/) {}), -1);
    CHECK_EQ(caught_at(2, [](sim::TickInput& input) { ++input.inputs.at(1).input.aim.turns; }), 2);
    CHECK_EQ(caught_at(77, [](sim::TickInput& input) { input.inputs.at(1).input.view_tick = sim::no_lag; }),
             77);
    CHECK_EQ(caught_at(80, [](sim::TickInput& input) { input.commands.clear(); }), 80);
}

TEST_CASE("a capture that cannot be simulated again says why") {
    const TempDir dir;
    const auto why = [&] { return record::Resimulation::open(dir / "a.skcap").error().message; };
    write_sample(dir / "a.skcap");
    CHECK(contains(why(), "client capture"));

    capture::Header header = capture::new_header(capture::Kind::server);
    header.revision = sim::revision + 1;
    must(must(capture::Writer::create(dir / "a.skcap", header, {.force = true})).finish());
    CHECK(contains(
        why(), fmt::format("revision {}, and this release has revision {}", header.revision, sim::revision)));

    header.revision = sim::revision;
    must(must(capture::Writer::create(dir / "a.skcap", header, {.force = true})).finish());
    CHECK(contains(why(), "lacks the state that it starts from"));
}

TEST_CASE("an impossible start is refused") {
    const TempDir dir;
    ScriptedGame game(3, one_second);
    const record::Frame first = second_opening(game);
    const auto why = [&](const std::function<void(record::StartRecord&)>& forge) {
        record::Frame frame = first;
        forge(*frame.opening);
        must(begin_with(frame, dir / "a.skcap").file().finish());
        return record::Resimulation::open(dir / "a.skcap").error().message;
    };
    using record::StartRecord;
    CHECK(
        contains(why([](StartRecord& it) { it.start.characters[0].pop_back(); }), "character is impossible"));
    CHECK(contains(why([](StartRecord& it) { std::ranges::fill(it.start.characters[0], 0); }), "impossible"));
    CHECK(contains(why([](StartRecord& it) { it.start.characters[0][0] = 200; }), "impossible"));
    CHECK(contains(why([](StartRecord& it) { it.start.characters[1] = it.start.characters[0]; }),
                   "impossible"));
    CHECK(contains(why([](StartRecord& it) { it.start.tick = {-5}; }), "tick -5 is out of range"));
    CHECK(contains(why([](StartRecord& it) { it.content = must(record::files_only({})); }),
                   "its data does not load"));
}

TEST_CASE("a step with any byte changed is refused or can be run") {
    const auto content = content::load(content::read_data()).content;
    const sim::WorldPtr world = sim::make_world(content, {});
    const sim::TickInput input{{sim::Join{Seat{1}, Vec2{20'000, 18'000}}, sim::Spawn{{}, {21'000, 18'000}},
                                sim::Damage{ActorId{1}, Seat{1}, 5, {}, 1, world::Status::burn},
                                sim::Leave{Seat{2}}},
                               {{Seat{1}, {.cast = true}}}};
    const Bytes bytes = encode(record::Step{one_tick, input});
    std::size_t refused = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        Bytes changed = bytes;
        changed[at] ^= 0xA5U;
        const auto decoded = record::decode_simulation(changed, record::files_only);
        if (const auto* step = decoded ? std::get_if<record::Step>(&*decoded) : nullptr) {
            sim::step(*world, step->input);
            CHECK_EQ(sim::broken_invariant(*world), "");
        } else {
            ++refused;
        }
    }
    CHECK_GT(refused, 0);
}

TEST_CASE("edited data does not change which enemy a recorded command spawns") {
    const TempDir dir;
    ScriptedGame(4, one_second * 60).record_to(dir / "a.skcap", Ticks{20});
    record::Resimulation replay = must(
        record::Resimulation::open(dir / "a.skcap", {{"enemies/aardvark.json", R"({"extends": "rusher"})"}}));
    while (must(replay.step())) {
    }
    CHECK_EQ(sim::report(replay.world()).enemies.back().definition->id,
             content::load(content::read_data()).content->enemies.front().id);
}

} // namespace skerry::test
