#include "shared/capture/cut.hpp"
#include "tests/capture/capture_tools.hpp"
#include "tests/capture/crowd.hpp"
#include "tests/capture/sample.hpp"
#include "tests/capture/scripted_game.hpp"

#include <algorithm>
#include <iterator>

namespace skerry::test {
namespace {

using capture::time_of;

/// A recorded game of eighteen seconds, with a reload and a departure. The tests share one.
struct RecordedGame {
    TempDir dir;
    Path file = dir / "tour.skcap";
    std::vector<replica::State> states = ScriptedGame(1, one_second * 12).record_to(file, one_second * 18);
};

const RecordedGame& recorded_game() {
    static const RecordedGame once;
    return once;
}

/// Records thirteen seconds of packed pages, as a client gets them over a link that loses one in five.
void record_lossy_client(const Path& file) {
    capture::Writer writer = must(capture::Writer::create(file, capture::new_header(capture::Kind::client)));
    replica::SnapshotHistory history;
    replica::SnapshotSender sender(Seat{});
    replica::Decoder decoder;
    Random link{1};
    ScriptedGame game(1, one_second * 12);
    for (record::Frame frame = game.next_frame(); frame.step.tick <= one_second * 13;
         frame = game.next_frame()) {
        std::vector<Bytes> heard;
        if (frame.catalogue) {
            history.begin(*frame.catalogue);
            heard = replica::catalogue_messages(*frame.catalogue);
        }
        history.record(*frame.state);
        std::ranges::copy_if(sender.pages(history, frame.events, 0), std::back_inserter(heard),
                             [&](const Bytes& /*page*/) { return link.below(5) > 0 || frame.catalogue; });
        for (const Bytes& message : heard) {
            must(decoder.decode(message));
            writer.message(time_of(frame.step.tick), message);
        }
        if (frame.step.tick.count % 4 == 0) {
            sender.acknowledge(decoder.take_acknowledgements());
        }
    }
    must(writer.finish());
}

capture::StateTracker sought(const Path& file, capture::Time time) {
    capture::Reader reader = open_capture(file);
    reader.seek(time);
    return follow(reader, time);
}

void check_seeking(const Path& file, capture::Time time) {
    CAPTURE(time.count());
    capture::Reader reader = open_capture(file);
    const capture::StateTracker played = follow(reader, time);
    const capture::StateTracker jumped = sought(file, time);
    CHECK((jumped.catalogue_messages() == played.catalogue_messages()));
    CHECK((jumped.state_messages(capture::Kind::server) == played.state_messages(capture::Kind::server)));
    CHECK((jumped.chat_messages() == played.chat_messages()));
}

/// Sets so many tiles at random, which makes the map compress badly.
void roughen(world::TileMap& map, int tiles, Random& random) {
    for (int tile = 0; tile < tiles; ++tile) {
        map.set({random.below(map.width()), random.below(map.height())},
                random.below(2) == 0 ? world::Tile::wall : world::Tile::water);
    }
}

Path clip_of(const Path& file, const capture::Clip& clip, const TempDir& dir) {
    capture::Reader reader = open_capture(file);
    must(capture::cut(reader, clip, dir / "clip.skcap", {.force = true}));
    return dir / "clip.skcap";
}

} // namespace

TEST_CASE("a server capture plays the state of every tick") {
    const std::map<Ticks, replica::State> played = states_of(recorded_game().file);
    CHECK(std::ranges::equal(played, recorded_game().states, {},
                             [](const auto& entry) { return entry.second; }));
}

TEST_CASE("seeking to a tick equals playing up to it, with an index or without") {
    const TempDir dir;
    const std::string bytes = read_file(recorded_game().file);
    write_file(dir / "unfinished.skcap", bytes.substr(0, bytes.size() - 50));
    for (const std::int32_t tick : {0, 90, 149, 150, 151, 300, 359, 360, 449, 450, 540}) {
        CAPTURE(tick);
        CHECK((*sought(recorded_game().file, time_of({tick})).state() == recorded_game().states[tick]));
        CHECK((*sought(dir / "unfinished.skcap", time_of({tick})).state() == recorded_game().states[tick]));
    }
    check_seeking(recorded_game().file, 16s);
}

TEST_CASE("the summary of a server capture is the same when it is rebuilt from its last keyframe") {
    const TempDir dir;
    write_crowd(dir / "whole.skcap");
    const std::string bytes = read_file(dir / "whole.skcap");
    write_file(dir / "unfinished.skcap", bytes.substr(0, bytes.size() - 1));
    const capture::Summary summary = open_capture(dir / "whole.skcap").summary();
    CHECK_EQ(summary.marks.size(), 2);
    CHECK((open_capture(dir / "unfinished.skcap").summary() == summary));
}

TEST_CASE("frames that have lost their state leave a capture that verifies, and plays every other tick") {
    const TempDir dir;
    ScriptedGame game(1, one_second * 12);
    record::FrameWriter writer = must(record::FrameWriter::create(dir / "a.skcap", {}, game.next_frame()));
    for (int tick = 1; tick <= 30; ++tick) {
        record::Frame frame = game.next_frame();
        frame.state = tick % 10 < 4 ? frame.state : nullptr;
        writer.write(frame);
    }
    must(writer.file().finish());
    const Verification verdict = verify(dir / "a.skcap");
    CHECK((verdict.ticks == Ticks{30} && !verdict.differs_at));
    const std::map<Ticks, replica::State> played = states_of(dir / "a.skcap");
    CHECK_EQ(played.size(), 13);
    for (const auto& [tick, state] : played) {
        CHECK((state == recorded_game().states[tick.count]));
    }
}

TEST_CASE("a seek never has more than five seconds to play through") {
    capture::Reader reader = open_capture(recorded_game().file);
    for (capture::Time time = 18s; time >= 0s; time -= 700ms) {
        reader.seek(time);
        const capture::Time lead = time - must(reader.next())->time;
        CHECK((lead >= 0s && lead < 5s));
    }
}

TEST_CASE("seeking in a client capture brings back its seat, roster and chat, and respects a reconnect") {
    const TempDir dir;
    write_sample(dir / "sample.skcap");
    for (capture::Time time = 0s; time <= 13s; time += 500ms) {
        check_seeking(dir / "sample.skcap", time);
    }
    CHECK_EQ(sought(dir / "sample.skcap", 6s).chat_messages().size(), 1);
}

TEST_CASE("residual pages that build on ticks before a keyframe, or before a clip, still play") {
    const TempDir dir;
    const Path file = dir / "client.skcap";
    record_lossy_client(file);
    for (const capture::Time time : {5000ms, 5100ms, 10'500ms}) {
        check_seeking(file, time);
    }
    const std::map<Ticks, replica::State> whole = states_of(file);
    const std::map<Ticks, replica::State> clip = states_of(clip_of(file, {7s, 13s, true}, dir));
    CHECK_LT(whole.size(), 350);
    CHECK_GT(clip.size(), 120);
    CHECK(std::equal(clip.begin(), clip.end(), whole.find(clip.begin()->first), whole.end()));
}

TEST_CASE(
    "catalogues that came as patches play after any seek, and in a clip that begins in the midst of one") {
    const TempDir dir;
    const Path file = dir / "client.skcap";
    capture::Writer writer = must(capture::Writer::create(file, capture::new_header(capture::Kind::client)));
    world::Catalogue catalogue = crowd_catalogue();
    replica::State state = crowd_ticks().front().state;
    catalogue.map = world::TileMap(400, 400, world::Tile::floor);
    Random random{1};
    Bytes previous;
    for (capture::Time time = 0s; time <= 18s; time += 6s) {
        state.epoch = ++catalogue.epoch;
        roughen(catalogue.map, 20'000, random);
        const std::vector<Bytes> pieces = replica::compressed_pieces_of(replica::encode(catalogue), previous);
        REQUIRE_GT(pieces.size(), 1);
        for (const Bytes& piece : pieces) {
            writer.message(&piece == &pieces.back() ? time + 2s : time, piece);
        }
        for (const Bytes& page : replica::SnapshotSender(Seat{}).pages(state, {}, 0)) {
            writer.message(time + 2s, page);
        }
        previous = replica::encode(catalogue);
    }
    must(writer.finish());
    for (capture::Time time = 2s; time <= 20s; time += 3s) {
        check_seeking(file, time);
    }
    CHECK((*sought(file, 20s).catalogue() == catalogue));
    for (const capture::Time from : {9s, 13s}) {
        CHECK((*sought(clip_of(file, {from, 20s}, dir), 20s).catalogue() == catalogue));
    }
}

TEST_CASE("tiny patches on a large catalogue do not each have it stored again") {
    const TempDir dir;
    capture::Writer writer =
        must(capture::Writer::create(dir / "a.skcap", capture::new_header(capture::Kind::client)));
    world::Catalogue catalogue = crowd_catalogue();
    catalogue.map = world::TileMap(600, 600, world::Tile::floor);
    Random random{1};
    roughen(catalogue.map, 200'000, random);
    replica::State state = crowd_ticks().front().state;
    state.enemies.clear();
    Bytes previous;
    for (capture::Time time = 0s; time < 120s; time += 6s) {
        state.epoch = ++catalogue.epoch;
        for (const Bytes& piece : replica::compressed_pieces_of(replica::encode(catalogue), previous)) {
            writer.message(time, piece);
        }
        for (const Bytes& page : replica::SnapshotSender(Seat{}).pages(state, {}, 0)) {
            writer.message(time, page);
        }
        previous = replica::encode(catalogue);
    }
    must(writer.finish());
    const std::size_t one_catalogue = replica::compressed_pieces_of(previous).size() * 8192;
    CHECK_LT(file_size(dir / "a.skcap"), 12 * one_catalogue);
    CHECK((*sought(dir / "a.skcap", 120s).catalogue() == catalogue));
}

TEST_CASE("a clip that would lack a tick which cannot be read is refused, and one that avoids it is made") {
    const TempDir dir;
    const Path file = dir / "faulty.skcap";
    capture::Writer writer = must(capture::Writer::create(file, capture::new_header(capture::Kind::server)));
    for (const Bytes& piece : replica::catalogue_messages(crowd_catalogue())) {
        writer.message({}, piece);
    }
    capture::TickEncoder encoder;
    for (int number = 0; const auto& [state, events] : crowd_ticks()) {
        capture::TickRecord record = encoder.encode(state, state.docking, events, crowd_catalogue());
        record.bytes.resize(++number == 7 ? 1 : record.bytes.size());
        writer.tick(time_of(state.tick - state.docking.docked_at), record);
    }
    must(writer.finish());

    capture::Reader reader = open_capture(file);
    CHECK(contains(capture::cut(reader, {0s, 9s}, dir / "no.skcap").error().message, "cannot be read"));
    const Finished anonymised = run({program("skerry-lab"), "anonymise", file, "--output", dir / "no.skcap"});
    CHECK((anonymised.status == 2 && contains(anonymised.err, "cannot be read")));
    CHECK_FALSE(exists(dir / "no.skcap"));
    CHECK_FALSE(
        states_of(clip_of(file, {reader.summary().length - 100ms, reader.summary().length}, dir)).empty());
}

TEST_CASE("a clip plays the same ticks as its source, from time 0") {
    const TempDir dir;
    const Path clip = clip_of(recorded_game().file, {7s, 16s}, dir);
    const std::map<Ticks, replica::State> played = states_of(clip);
    CHECK(std::ranges::equal(played, std::span(recorded_game().states).subspan(210, 271), {},
                             [](const auto& entry) { return entry.second; }));
    CHECK((*sought(clip, 0s).state() == recorded_game().states[210]));
    CHECK((*sought(clip, 6s).state() == recorded_game().states[390]));

    const capture::Reader reader = open_capture(clip);
    CHECK((reader.summary().length == 9s));
    CHECK((reader.header().began == open_capture(recorded_game().file).header().began + 7s));
    CHECK(contains(record::Resimulation::open(clip).error().message, "clip for watching"));
}

TEST_CASE("a clip keeps its own chat and marks, and no earlier ones") {
    const TempDir dir;
    write_sample(dir / "sample.skcap");
    CHECK(contains(plain_bytes_of(clip_of(dir / "sample.skcap", {1s, 6s}, dir)), "mind the crab"));
    const Path clip = clip_of(dir / "sample.skcap", {2s, 6s}, dir);
    CHECK_FALSE(contains(plain_bytes_of(clip), "mind the crab"));
    CHECK(
        (open_capture(clip).summary().marks.at(1) == capture::Mark{capture::MarkKind::wipe, 2990ms, {159}}));
    CHECK(open_capture(clip_of(dir / "sample.skcap", {6s, 12s}, dir)).summary().marks.empty());
}

TEST_CASE("an anonymous clip has no name or chat in its bytes") {
    const TempDir dir;
    write_sample(dir / "sample.skcap");
    for (const capture::Time from : {0s, 1s, 6s}) {
        const Path clip = clip_of(dir / "sample.skcap", {from, 12s, true}, dir);
        const std::string bytes = plain_bytes_of(clip);
        CHECK_FALSE(contains(bytes, "Ingrid"));
        CHECK_FALSE(contains(bytes, "mind the crab"));
        CHECK(
            (open_capture(clip).summary().players == std::vector<capture::Participant>{{Seat{1}, "Seat 1"}}));
    }
}

TEST_CASE("a wipe is marked on a tick with more events than its pages hold") {
    const TempDir dir;
    record::Frame frame = ScriptedGame(1, one_second).next_frame();
    frame.events.assign(1000, {.type = world::EventType::impact});
    frame.events.push_back({.type = world::EventType::wipe});
    must(must(record::FrameWriter::create(dir / "a.skcap", {}, frame)).file().finish());
    CHECK_EQ(open_capture(dir / "a.skcap").summary().marks.size(), 1);
}

} // namespace skerry::test
