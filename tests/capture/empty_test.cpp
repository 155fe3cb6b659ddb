#include "server/host/storage/capture_store.hpp"
#include "shared/capture/recorder.hpp"
#include "tests/capture/capture_tools.hpp"
#include "tests/capture/sample.hpp"
#include "tests/capture/scripted_game.hpp"

// No capture is left with nothing in it, and those that earlier releases left do no harm.

namespace skerry::test {
namespace {

/// Gives the sample cut off within its preamble, its header and its first records, as by a full disk.
std::vector<std::string> empty_captures() {
    const TempDir dir;
    write_sample(dir / "sample.bin");
    const std::string bytes = read_file(dir / "sample.bin");
    const std::size_t header_end = chunks_of(dir / "sample.bin").front().end();
    std::vector<std::string> empties;
    for (const std::size_t size : {std::size_t{0}, std::size_t{5}, capture::preamble_bytes, header_end - 1,
                                   header_end, header_end + 40}) {
        empties.push_back(bytes.substr(0, size));
    }
    return empties;
}

} // namespace

TEST_CASE("a capture appears only once it has a picture, so a kill at any moment leaves no empty one") {
    const TempDir dir;
    capture::Writer writer = must(capture::Writer::create(dir / "a.skcap", sample_header()));
    for (const capture::Record& record : sample_records()) {
        write_records(writer, {record});
        writer.flush();
        REQUIRE_EQ(!is_empty(dir.path()), writer.has_state());
        if (writer.has_state()) {
            capture::Reader reader = open_capture(dir / "a.skcap");
            CHECK(follow(reader, 1s).state() != nullptr);
        }
    }
    CHECK(writer.has_state());
}

TEST_CASE("a recording that never saw a picture leaves no file, and spares the one it was to replace") {
    const TempDir dir;
    write_file(dir / "old.skcap", "precious");
    for (const char* name : {"new.skcap", "old.skcap"}) {
        capture::Recorder recorder(
            must(capture::Writer::create(dir / name, sample_header(), {.force = true})));
        recorder.message({}, encode(replica::Welcome{}));
        CHECK(recorder.finish());
    }
    CHECK_FALSE(exists(dir / "new.skcap"));
    CHECK_EQ(read_file(dir / "old.skcap"), "precious");
}

TEST_CASE("a disk with no room for the first picture is left with nothing") {
    const TempDir dir;
    write_file(dir / "fight.json",
               R"({"seconds": 3, "arena": {"size": [9, 9]}, "players": [{"at": [4, 4]}]})");
    create_directory(dir / "out");
    // A write past 1,024 bytes fails as on a full disk.
    const Finished sim = run({"/bin/sh", "-c", R"(ulimit -f 2; exec "$0" "$@")", program("skerry-lab"), "sim",
                              dir / "fight.json", "--record", dir / "out/a.skcap"});
    CHECK_EQ(sim.status, 1);
    CHECK(contains(sim.err, "a.skcap: File too large"));
    CHECK(is_empty(dir / "out"));
}

TEST_CASE("list passes over the empty captures of earlier releases, and other commands name the cause") {
    const TempDir dir;
    write_sample(dir / "sound.skcap");
    int number = 0;
    for (const std::string& bytes : empty_captures()) {
        write_file(dir / (std::to_string(number++) + ".skcap"), bytes);
    }
    const Finished list = run({program("skerry-lab"), "list", dir.path(), "--json"});
    CHECK_EQ(list.status, 0);
    CHECK_EQ(std::ranges::count(list.out, '\n'), 1);
    CHECK_EQ(std::ranges::count(list.err, '\n'), number);
    CHECK(contains(run({program("skerry-lab"), "info", dir / "0.skcap"}).err, "0.skcap is empty"));
}

TEST_CASE("a server clears away the empty automatic captures of earlier releases, and nothing else") {
    const TempDir dir;
    int number = 0;
    for (const std::string& bytes : empty_captures()) {
        write_file(dir / ("auto-20200101-000000-0123abcd-" + std::to_string(number++) + ".skcap"), bytes);
    }
    write_file(dir / "mine.skcap", "");
    write_sample(dir / "auto-20200101-000000-0123abcd-99.skcap");
    host::CaptureStore store(dir.path(), 1U << 30U, [](const std::string& warning) { FAIL(warning); });
    store.open(ScriptedGame(1, one_second).next_frame());
    store.close();
    CHECK_EQ(files_in(dir.path()).size(), 3);
    CHECK((exists(dir / "mine.skcap") && exists(dir / "auto-20200101-000000-0123abcd-99.skcap")));
}

} // namespace skerry::test
