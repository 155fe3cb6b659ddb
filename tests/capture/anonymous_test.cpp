#include "tests/capture/capture_tools.hpp"
#include "tests/capture/sample.hpp"
#include "tests/host/hosted_game.hpp"

#include <algorithm>

namespace skerry::test {
namespace {

Path anonymised(const Path& file, const TempDir& dir) {
    const Path copy = dir / "anonymous.skcap";
    const Finished lab = run({program("skerry-lab"), "anonymise", file, "--output", copy, "--force"});
    REQUIRE_MESSAGE(lab.status == 0, lab.err);
    return copy;
}

void check_plays_alike(const Path& original, const Path& copy) {
    CHECK((states_of(copy) == states_of(original)));
    const capture::Reader before = open_capture(original);
    capture::Reader after = open_capture(copy);
    CHECK((after.complete() && after.check()));
    CHECK((after.summary().marks == before.summary().marks));
    CHECK_EQ(after.summary().ticks.count, before.summary().ticks.count);
    CHECK_EQ(after.header().revision, before.header().revision);
    CHECK_EQ(after.header().session, 0);
    CHECK_EQ(after.header().began.time_since_epoch().count(), 0);
    CHECK(std::ranges::all_of(after.summary().players, [](const capture::Participant& player) {
        return player.name.starts_with("Seat ");
    }));
}

} // namespace

TEST_CASE(
    "a server's capture, made anonymous, has no name, chat, notice, comment or path, and still verifies") {
    const TempDir dir;
    const Path home = dir / "home/solveig";
    write_file(home / "bjorn-fight.json", R"(// By Solveig, kept in /srv/solveig
        { "arena": { "size": [12, 12] }, /* for Bjorn */ "players": [{ "at": [6, 6] }] })");
    LiveGame hosted(
        {"--scenario", home / "bjorn-fight.json", "--capture-dir", home / "out", "--record-chat"});
    Guest& guest = hosted.join(net::Identity::fresh(), "Ingrid");
    guest.send(encode(replica::Say{"mind the crab"}));
    REQUIRE(hosted.server.admin({"say", "Welcome, Ingrid of 10.9.8.7"}).status == 0);
    REQUIRE(hosted.server.admin({"reload"}).status == 0);
    // Past a keyframe, which repeats the roster, the chat and the summary.
    REQUIRE(hosted.until([&] {
        return guest.was_told("crab") && guest.was_told("Welcome") && guest.state().tick > one_second * 6;
    }));
    REQUIRE_EQ(hosted.server.stop(), 0);

    const Path original = captures_in(home / "out").at(0);
    const Path copy = anonymised(original, dir);
    const std::string before = plain_bytes_of(original);
    const std::string after = plain_bytes_of(copy);
    for (const char* text :
         {"Ingrid", "mind the crab", "10.9.8.7", "Solveig", "/srv/solveig", "Bjorn", "bjorn-fight"}) {
        CHECK_MESSAGE((contains(before, text) && !contains(after, text)), std::string(text));
    }
    CHECK_FALSE(contains(before, "home/solveig"));
    check_plays_alike(original, copy);
    const Verification verdict = verify(copy);
    CHECK_FALSE(verdict.differs_at);
    CHECK_EQ(verdict.ticks.count, verify(original).ticks.count);
}

TEST_CASE("the stored captures of earlier releases can be made anonymous, and play and verify as before") {
    const TempDir dir;
    const Path client = source_dir() / "tests/capture/version_1/client.skcap";
    const std::string bytes = plain_bytes_of(anonymised(client, dir));
    CHECK_FALSE((contains(bytes, "Ingrid") || contains(bytes, "mind the crab")));
    for (const Path& file : {client, source_dir() / "tests/capture/version_1/server.skcap"}) {
        check_plays_alike(file, anonymised(file, dir));
    }
    const Path session = source_dir() / "tests/capture/revision/session.skcap";
    const Verification verdict = verify(anonymised(session, dir));
    CHECK_FALSE(verdict.differs_at);
    CHECK_EQ(verdict.ticks.count, verify(session).ticks.count);
}

TEST_CASE("a message that cannot be read is left out of an anonymous capture") {
    const TempDir dir;
    capture::Writer writer = must(capture::Writer::create(dir / "a.skcap", sample_header()));
    write_records(writer, sample_records());
    const std::string_view garbled = "from Olav, in a later release's words";
    writer.message(20s, Bytes(garbled.begin(), garbled.end()));
    must(writer.finish());
    CHECK_FALSE(contains(plain_bytes_of(anonymised(dir / "a.skcap", dir)), "Olav"));
}

} // namespace skerry::test
