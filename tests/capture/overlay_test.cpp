#include "server/enemy/defs/variants.hpp"
#include "server/record/frame.hpp"
#include "server/record/replicate.hpp"
#include "server/scenario/scenario.hpp"
#include "tests/capture/capture_tools.hpp"

namespace skerry::test {
namespace {

/// Records 12 s in which a swift rusher is spawned, and a volatile boss is struck into its second phase.
void record_molting(const Path& file) {
    const scenario::Scenario fight = scenario::load_text(R"({ "arena": { "size": [40, 30] },
        "enemies": [{ "id": "phase_boss", "at": [24, 15], "overlays": ["volatile"], "set": { "hp": 900 } }] })")
                                         .scenario.value();
    const content::Content& content = *fight.content;
    const world::Archetype rusher = content.find_enemy("rusher").value();
    const enemy::defs::OverlaySet swift{0, find_overlay(content, content.enemy(rusher), "swift").value()};
    const sim::WorldPtr world = sim::make_world(fight.content, fight.setup);
    replica::State state;
    record::replicate(*world, state);
    record::FrameWriter writer = must(record::FrameWriter::create(
        file, capture::new_header(capture::Kind::server), record::frame_of(*world, {}, state, {})));
    while (state.tick < one_second * 12) {
        sim::TickInput input;
        if (state.tick == Ticks{}) {
            input.commands = {sim::Join{{}, Vec2{20'000, 15'000}, true},
                              sim::Spawn{rusher, {16'000, 15'000}, {}, swift}};
        } else if (state.tick == one_second * 2) {
            input.commands = {sim::Damage{state.enemies.front().net.actor_id, {}, 350}};
        }
        const std::span<const world::Event> events = sim::step(*world, input);
        record::replicate(*world, state);
        writer.write(record::frame_of(*world, input, state, events));
    }
    must(writer.file().finish());
}

TEST_CASE("a fight with overlays verifies, and a seek into it finds each enemy's look") {
    const TempDir dir;
    record_molting(dir / "boss.skcap");
    const Verification verdict = verify(dir / "boss.skcap");
    CHECK_FALSE(verdict.differs_at);
    CHECK(verdict.ticks == one_second * 12);

    const auto name_at = [&](Ticks tick, std::size_t enemy) {
        capture::Reader reader = open_capture(dir / "boss.skcap");
        reader.seek(capture::time_of(tick));
        const capture::StateTracker seen = follow(reader, capture::time_of(tick));
        return seen.catalogue()->archetypes[index_of(seen.state()->enemies.at(enemy).net.archetype)].name;
    };
    CHECK(name_at(one_second * 11, 0) == "Volatile Old Whorl, Cracked");
    CHECK(name_at(one_second, 0) == "Volatile Old Whorl");
    CHECK(name_at(one_second * 11, 1) == "Swift Sandnip");
}

} // namespace
} // namespace skerry::test
