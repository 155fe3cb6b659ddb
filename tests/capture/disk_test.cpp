#include "server/host/session/docking_recorder.hpp"
#include "shared/capture/recorder.hpp"
#include "tests/capture/capture_tools.hpp"
#include "tests/capture/sample.hpp"
#include "tests/capture/scripted_game.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <mutex>

// A disk that is full, slow or over the limit. A named pipe that nobody reads stands for one that has
// stalled.

namespace skerry::test {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// Bytes that do not compress.
Bytes noise(std::size_t size, std::uint64_t seed = 1) {
    Random random{seed};
    Bytes bytes(size);
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random.next()); });
    return bytes;
}

/// A named pipe that blocks its writer once it is full, until this object is destroyed.
class StalledPipe {
public:
    explicit StalledPipe(const Path& path) {
        REQUIRE_EQ(mkfifo(path.c_str(), 0600), 0);
        end_ = open(path.c_str(), O_RDONLY | O_NONBLOCK);
    }
    ~StalledPipe() {
        std::array<char, 65536> block{};
        eventually([&] {
            ssize_t count = 1;
            while (count > 0) {
                count = read(end_, block.data(), block.size());
            }
            return count == 0;
        });
        close(end_);
    }
    StalledPipe(const StalledPipe&) = delete;
    StalledPipe& operator=(const StalledPipe&) = delete;

private:
    int end_ = -1;
};

class Warnings {
public:
    host::CaptureStore::Warn taker() {
        return [this](const std::string& line) {
            const std::scoped_lock lock(mutex_);
            lines_.push_back(line);
        };
    }

    std::vector<std::string> lines() {
        const std::scoped_lock lock(mutex_);
        return lines_;
    }

private:
    std::mutex mutex_;
    std::vector<std::string> lines_;
};

std::uintmax_t size_of_all(const std::vector<Path>& files) {
    std::uintmax_t size = 0;
    for (const Path& file : files) {
        size += file_size(file);
    }
    return size;
}

/// Makes the first frame of a docking, padded so that its capture is about `padding` bytes longer.
record::Frame padded_opening(std::uint32_t cycle, std::size_t padding) {
    static const record::Frame first = ScriptedGame(1, one_second).next_frame();
    record::Frame frame = first;
    frame.docking.cycle = cycle;
    frame.messages.push_back(noise(padding));
    return frame;
}

} // namespace

TEST_CASE("a recorder hands what it has to the disk unasked, and finishes when it is destroyed") {
    const TempDir dir;
    const std::vector<capture::Record> records = sample_records();
    {
        capture::Recorder recorder(must(capture::Writer::create(dir / "a.skcap", sample_header())));
        for (const capture::Record& record : records) {
            record.kind == capture::RecordKind::reconnect ? recorder.reconnect(record.time)
                                                          : recorder.message(record.time, record.bytes);
        }
        CHECK(eventually([&] {
            Result<capture::Reader> reader = capture::Reader::open(dir / "a.skcap");
            return reader && play_on(*reader).records == records;
        }));
        CHECK_FALSE(open_capture(dir / "a.skcap").complete());
    }
    CHECK(open_capture(dir / "a.skcap").complete());
}

TEST_CASE("a file that cannot be written is named, with the cause") {
    const TempDir dir;
    CHECK(contains(capture::Writer::create(dir / "no/a.skcap", {}).error().message, "a.skcap: No such file"));
    CHECK_EQ(capture::Writer::create("/dev/full", {}).error().message,
             "cannot write /dev/full: No space left on device");
}

TEST_CASE("a stalled disk holds up no call, and the backlog is bounded") {
    const TempDir dir;
    const StalledPipe pipe(dir / "pipe");
    capture::Recorder recorder(must(capture::Writer::create(dir / "pipe", sample_header())));
    const Bytes message = noise(mebibyte);
    std::size_t offered = 0;
    for (; !recorder.failure(); offered += message.size()) {
        // What the worker had taken before it stuck is no longer in the backlog.
        REQUIRE_LT(offered, core::Worker::max_backlog_bytes + 16 * mebibyte);
        recorder.message({}, message);
    }
    CHECK_GE(offered, core::Worker::max_backlog_bytes);
    CHECK_EQ(recorder.finish().error().message, core::Worker::too_slow);
}

TEST_CASE("a server whose disk stalls warns once and ticks on") {
    const TempDir dir;
    ScriptedGame game(1, one_second);
    const record::Frame first = game.next_frame();
    host::Seats seats(1);
    seats.take({}, "Ingrid", {});
    Warnings warnings;
    host::DockingRecorder recording({.capture_dir = dir.path()}, first, warnings.taker());
    recording.tick(game.next_frame(), seats);
    REQUIRE(eventually([&] { return !captures_in(dir.path()).empty(); }));

    // Opening a pipe with no reader sticks, and the next capture will have one of these names.
    const Path healthy = captures_in(dir.path()).front();
    const std::string session = healthy.stem().string().substr(21, 8);
    const std::time_t now = std::time(nullptr);
    for (std::time_t time = now - 5; time < now + 120; ++time) {
        const Path name = dir / fmt::format("auto-{:%Y%m%d-%H%M%S}-{}-1.skcap", fmt::gmtime(time), session);
        REQUIRE_EQ(mkfifo(name.c_str(), 0600), 0);
    }
    // A capture that ends well allows a new warning, so the stall must begin after the first has ended.
    recording.tick(padded_opening(1, 0), seats);
    REQUIRE(eventually([&] {
        const Result<capture::Reader> reader = capture::Reader::open(healthy);
        return reader && reader->complete();
    }));
    for (std::size_t docking = 0; docking < 2 * core::Worker::max_backlog_bytes / mebibyte; ++docking) {
        recording.tick(padded_opening(1, 0), seats);
    }
    recording.finish();
    REQUIRE_EQ(warnings.lines().size(), 1);
    CHECK(contains(warnings.lines().front(), "the disk is not keeping up"));
}

TEST_CASE("the oldest automatic captures are pruned to the limit, and nothing else is") {
    const TempDir dir;
    const std::string large(mebibyte, 'x');
    const std::vector<Path> others{dir / "auto-20200101-000000-0123abcd-0 copy.skcap",
                                   dir / "auto-notes.skcap", dir / "auto-20200101-000000-0123abcd-0.skcap.gz",
                                   dir / "wipe.skcap"};
    for (const Path& other : others) {
        write_file(other, large);
    }
    create_symlink(others.back(), dir / "auto-20200101-000000-0123abcd-1.skcap");
    write_file(dir / "auto-20200101-000000-0123abcd-2.skcap", large);
    last_write_time(dir / "auto-20200101-000000-0123abcd-2.skcap", last_write_time(others.back()) - 1h);

    Warnings warnings;
    host::CaptureStore store(dir.path(), 4 * mebibyte, warnings.taker());
    for (std::uint32_t cycle = 0; cycle < 6; ++cycle) {
        store.open(padded_opening(cycle, mebibyte));
        store.close();
    }
    std::vector<Path> own = files_in(dir.path());
    CHECK_EQ(
        std::erase_if(
            own, [&](const Path& file) { return is_symlink(file) || std::ranges::count(others, file) > 0; }),
        5);
    REQUIRE_EQ(own.size(), 3);
    CHECK(own.front().string().ends_with("-3.skcap"));
    CHECK_LE(size_of_all(own), 4 * mebibyte);
    CHECK(warnings.lines().empty());
}

TEST_CASE(
    "a docking that passes half of the limit keeps its beginning and its latest play, with one warning") {
    const TempDir dir;
    Warnings warnings;
    host::CaptureStore store(dir.path(), 4 * mebibyte, warnings.taker());
    ScriptedGame game(1, one_second * 600);
    record::FramePacker packer;
    std::map<Ticks, replica::State> states;
    const auto next_frame = [&] {
        record::Frame frame = game.next_frame();
        states[frame.step.tick] = *frame.state;
        packer.pack(frame);
        return frame;
    };
    record::Frame first = next_frame();
    first.messages = {noise(2 * mebibyte), encode(replica::Roster{{{Seat{1}, "Ingrid", true}}})};
    store.open(first);
    for (std::uint64_t tick = 1; tick <= 460; ++tick) {
        record::Frame frame = next_frame();
        frame.messages.push_back(noise(tick == 151 || tick == 301 || tick == 451 ? mebibyte / 2 : 0, tick));
        store.write(frame);
    }
    store.close();
    REQUIRE_EQ(warnings.lines().size(), 1);
    CHECK(contains(warnings.lines().front(), "half of --capture-limit"));

    const std::vector<Path> files = files_in(dir.path());
    REQUIRE_EQ(files.size(), 3);
    CHECK_LT(size_of_all(files), 3 * mebibyte + mebibyte / 2);
    const Verification verdict = verify(files[0]);
    CHECK((verdict.ticks == Ticks{150} && !verdict.differs_at));
    CHECK(contains(record::Resimulation::open(files[2]).error().message, "later part of a long docking"));
    CHECK_EQ(open_capture(files[1]).summary().first_tick.count, 300);
    CHECK(open_capture(files[1]).complete());
    CHECK_EQ(open_capture(files[2]).summary().players.at(0).name, "Ingrid");

    capture::StateTracker tracker;
    Ticks expected{450};
    for (const capture::Record& record : records_of(files[2])) {
        if (tracker.receive(record) && record.kind == capture::RecordKind::tick) {
            CHECK((*tracker.state() == states.at(expected)));
            expected += one_tick;
        }
    }
    CHECK_EQ(expected.count, 461);

    store.open(padded_opening(1, 0));
    store.flush();
    CHECK_EQ(files_in(dir.path()).size(), 4);
}

TEST_CASE("a docking that the disk completes after a later one has failed allows no second warning") {
    const TempDir dir;
    Warnings warnings;
    host::CaptureStore store(dir.path(), mebibyte, warnings.taker());
    store.open(padded_opening(0, 0));
    const std::uint32_t as_it_ended = store.complaints();
    store.complain("too slow");
    store.close_with({one_tick}, as_it_ended);
    store.complain("too slow");
    CHECK_EQ(warnings.lines().size(), 1);
}

TEST_CASE("captures are pruned in the order that they were made, even after the clock was set back") {
    const TempDir dir;
    const Path earlier = dir / "auto-20990101-000000-0123abcd-9.skcap";
    write_file(earlier, std::string(mebibyte, 'x'));
    last_write_time(earlier, last_write_time(earlier) + 24h);
    Warnings warnings;
    host::CaptureStore store(dir.path(), 4 * mebibyte, warnings.taker());
    for (std::uint32_t cycle = 0; cycle < 3; ++cycle) {
        store.open(padded_opening(cycle, mebibyte));
        store.close();
    }
    CHECK_FALSE(exists(earlier));
    CHECK_EQ(files_in(dir.path()).size(), 3);
}

TEST_CASE(
    "a capture that is removed while it is being written is noticed, and the next docking is recorded") {
    const TempDir dir;
    Warnings warnings;
    host::CaptureStore store(dir / "captures", mebibyte, warnings.taker());
    ScriptedGame game(1, one_second);
    store.open(game.next_frame());
    store.flush();
    REQUIRE_EQ(remove_all(dir / "captures"), 2);
    store.write(game.next_frame());
    store.flush();
    REQUIRE_EQ(warnings.lines().size(), 1);
    CHECK(contains(warnings.lines().front(), "was removed or replaced"));
    store.open(padded_opening(1, 0));
    store.close();
    CHECK_EQ(files_in(dir / "captures").size(), 1);
}

TEST_CASE("a writer replaces no file unasked, not even one that appears after it has begun") {
    const TempDir dir;
    capture::Writer writer = must(capture::Writer::create(dir / "a.skcap", sample_header()));
    write_file(dir / "a.skcap", "precious");
    CHECK_FALSE(capture::Writer::create(dir / "a.skcap", sample_header()));
    write_records(writer, sample_records());
    CHECK(contains(writer.finish().error().message, "already exists"));
    CHECK_EQ(read_file(dir / "a.skcap"), "precious");
}

TEST_CASE(
    "a folder that cannot be made gives one warning, and another only after a docking was recorded whole") {
    const TempDir dir;
    Warnings warnings;
    host::CaptureStore store(dir / "file/captures", mebibyte, warnings.taker());
    const auto record_docking = [&] {
        store.open(padded_opening(0, 0));
        store.close_with({one_tick}, store.complaints());
    };
    write_file(dir / "file", "");
    record_docking();
    record_docking();
    REQUIRE_EQ(warnings.lines().size(), 1);
    CHECK(contains(warnings.lines().front(), "Not a directory; play goes on"));

    remove(dir / "file");
    record_docking();
    CHECK_EQ(remove_all(dir / "file"), 3);
    write_file(dir / "file", "");
    record_docking();
    CHECK_EQ(warnings.lines().size(), 2);
}

} // namespace skerry::test
