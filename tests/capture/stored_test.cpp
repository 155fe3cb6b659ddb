#include "shared/capture/cut.hpp"
#include "tests/capture/capture_tools.hpp"
#include "tests/capture/crowd.hpp"
#include "tests/capture/sample.hpp"

// The files in tests/capture/version_N were written by the first release that had format N. They never
// change.

namespace skerry::test {
namespace {

Path version_1(std::string_view name) {
    return source_dir() / "tests/capture/version_1" / name;
}

} // namespace

TEST_CASE("a client capture of format 1 plays and seeks") {
    capture::Reader reader = open_capture(version_1("client.skcap"));
    CHECK_EQ(reader.version(), 1);
    CHECK((reader.header() == sample_header()));
    CHECK_EQ(reader.summary().players.at(0).name, "Ingrid");
    CHECK_EQ(records_of(version_1("client.skcap")).size(), 13);
    reader.seek(6s);
    const capture::StateTracker tracker = follow(reader, 6s);
    CHECK_EQ(tracker.catalogue()->land_name, "The Rock");
    CHECK_EQ(tracker.state()->players.at(0).hp, 240);
    CHECK_EQ(tracker.chat_messages().size(), 1);
}

TEST_CASE("a server capture of format 1 plays and seeks") {
    const std::map<Ticks, replica::State> states = states_of(version_1("server.skcap"));
    CHECK_EQ(states.size(), 181);
    CHECK_EQ(states.at({1}).enemies.size(), 4);
    capture::Reader reader = open_capture(version_1("server.skcap"));
    reader.seek(5500ms);
    CHECK((*follow(reader, 5500ms).state() == states.at({165})));
    CHECK_EQ(reader.summary().marks.at(0).boss, "The Drowned Warden");
}

TEST_CASE("a server capture of format 2 plays every tick as it was given, and seeks") {
    const Path file = source_dir() / "tests/capture/version_2/server.skcap";
    const std::vector<CrowdTick> given = crowd_ticks();
    CHECK(std::ranges::equal(
        states_of(file), given, {}, [](const auto& entry) { return entry.second; }, &CrowdTick::state));
    capture::Reader reader = open_capture(file);
    CHECK_EQ(reader.version(), 2);
    CHECK_EQ(reader.summary().marks.at(0).boss, "Old Crab");
    reader.seek(reader.summary().length);
    CHECK((*follow(reader).state() == given.back().state));
}

TEST_CASE("a clip of a server capture of format 1 plays the same ticks") {
    const TempDir dir;
    capture::Reader reader = open_capture(version_1("server.skcap"));
    must(capture::cut(reader, {2s, 6s}, dir / "clip.skcap"));
    std::map<Ticks, replica::State> states = states_of(version_1("server.skcap"));
    states.erase(states.begin(), states.find({60}));
    CHECK((states_of(dir / "clip.skcap") == states));
}

TEST_CASE("a stored capture needs no data directory") {
    const TempDir dir;
    const Path lab = dir / "bin/skerry-lab";
    create_directory(lab.parent_path());
    copy_file(program("skerry-lab"), lab);
    REQUIRE_EQ(run({lab, "check"}).status, 2);

    const Finished dump = run({lab, "dump", version_1("server.skcap")});
    CHECK_EQ(dump.status, 0);
    CHECK(contains(dump.out, R"("type":"page","tick":180,)"));
    CHECK(contains(dump.out, R"("type":"step","tick":180,)"));
    CHECK(contains(dump.out, R"("id":"warden")"));
    CHECK_FALSE(contains(dump.out, "unreadable"));
    CHECK_EQ(run({lab, "verify", source_dir() / "tests/capture/revision/session.skcap"}).status, 0);
}

} // namespace skerry::test
