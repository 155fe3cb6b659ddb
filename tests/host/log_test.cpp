#include "shared/platform/files.hpp"
#include "shared/platform/process.hpp"
#include "shared/text/text.hpp"
#include "tests/host/answers.hpp"
#include "tests/host/hosted_game.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <csignal>
#include <sstream>
#include <thread>
#include <unistd.h>

namespace skerry::test {
namespace {

/// A named pipe of one page, which is read only when the test says so.
class SmallPipe {
public:
    SmallPipe() {
        REQUIRE(mkfifo(path().c_str(), S_IRWXU) == 0);
        reader_ = platform::Descriptor(open(path().c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
        REQUIRE(fcntl(reader_.get(), F_SETPIPE_SZ, 1) > 0);
    }

    std::filesystem::path path() const { return dir_ / "pipe"; }
    std::vector<std::string> as_log() const { return {"sh", "-c", R"(exec "$@" 2>"$0")", path()}; }
    void close() { reader_ = platform::Descriptor(); }

    /// All that has come through so far.
    const std::string& read_on() {
        std::array<char, 4096> chunk{};
        for (ssize_t size = 0; (size = read(reader_.get(), chunk.data(), chunk.size())) > 0;) {
            text_.append(chunk.data(), size);
        }
        return text_;
    }

private:
    TempDir dir_;
    platform::Descriptor reader_;
    std::string text_;
};

std::vector<Json> json_lines_of(const std::string& text) {
    std::vector<Json> events;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        events.push_back(Json::parse(line));
    }
    return events;
}

TEST_CASE("a JSON log has one object an event, whatever players call themselves") {
    LiveGame hosted(on_islet({"--log-format", "json"}), {"env", "SKERRY_\xFF\n=1"});
    hosted.join(net::Identity::fresh(), "\"},\n\\\xFF");
    CHECK(hosted.server.stop() == 0);
    const std::vector<Json> events = json_lines_of(hosted.server.log());
    CHECK(events.at(0)["level"] == "warning");
    CHECK(events.at(0)["time"].get<std::string>().ends_with('Z'));
    CHECK(std::ranges::count(events, R"(seat 0 "\"}, \\�" joined)",
                             [](const Json& event) { return event["message"].get<std::string>(); }) == 1);
}

TEST_CASE("a start that fails says why in the log's format") {
    const Server first;
    const Finished second = run({program("skerry-server"), "--bind", "127.0.0.1", "--port", "0",
                                 "--state-dir", first.state_dir(), "--log-format", "json"});
    const std::vector<Json> events = json_lines_of(second.err);
    REQUIRE(events.size() == 1);
    CHECK(events[0]["level"] == "error");
    CHECK(contains(events[0]["message"].get<std::string>(), "in use by another server"));
}

TEST_CASE("a line reaches a pipe at once, and a pipe that nobody reads holds up neither play nor a stop") {
    SmallPipe pipe;
    LiveGame hosted(on_islet({"--record-chat"}), pipe.as_log());
    CHECK(contains(pipe.read_on(), "hosting islet"));
    Guest& guest = hosted.join();
    CHECK(hosted.until([&] { return contains(pipe.read_on(), "joined\n"); }));

    const auto fill = [&](const std::string& last_words) {
        std::string long_line;
        while (long_line.size() < 4 * text::max_chat_length) {
            long_line += "🌊";
        }
        for (int i = 0; i < 6; ++i) {
            REQUIRE(hosted.admin({"say", long_line}).status == 0);
        }
        REQUIRE(hosted.admin({"say", last_words}).status == 0);
    };
    fill("held back");
    hosted.walk(guest, {2500, 2500});
    CHECK(hosted.until([&] { return contains(pipe.read_on(), "held back\n"); }));
    fill("never read");
    CHECK(hosted.server.stop() == 0);
}

TEST_CASE("the server outlives the reader of its log") {
    SmallPipe pipe;
    LiveGame hosted(on_islet(), pipe.as_log());
    pipe.close();
    CHECK(hosted.join().roster.members.size() == 1);
    CHECK(hosted.server.stop() == 0);
}

TEST_CASE("what waits for a reader is bounded, and only whole lines are dropped") {
    SmallPipe pipe;
    const platform::Descriptor writer(open(pipe.path().c_str(), O_WRONLY | O_CLOEXEC));
    host::log::Backlog backlog;
    const auto drain = [&] { backlog.text.erase(0, platform::write_until(writer.get(), backlog.text, {})); };
    const std::string line = std::string(999, 'x') + "\n";
    std::string accepted;
    for (int i = 0; i < 1000; ++i) {
        accepted += backlog.add(line) ? line : "";
        drain();
    }
    CHECK(accepted.size() / host::log::Backlog::max_bytes == 1);
    for (; !backlog.text.empty(); drain()) {
        pipe.read_on();
    }
    CHECK((pipe.read_on() == accepted));
}

TEST_CASE("a server that falls behind says so, and slows the game instead of racing to catch up") {
    LiveGame hosted;
    Guest& guest = hosted.join();
    const core::Time began = Clock::now();
    const Json before = json_of(hosted.admin({"--json", "status"}));
    hosted.server.process().signal(SIGSTOP);
    std::this_thread::sleep_for(one_second.count * host::Pacer::period);
    hosted.server.process().signal(SIGCONT);
    REQUIRE(hosted.until([&] { return contains(hosted.server.log(), "so the game slows down"); }));
    hosted.walk(guest, {2500, 2500});

    const Json after = json_of(hosted.admin({"--json", "status"}));
    const Ticks played{after["tick"].get<int>() - before["tick"].get<int>()};
    CHECK(after["slowed_by_s"] > 0.5);
    CHECK(played.seconds() < host::seconds_in(Clock::now() - began) - 0.5);
}

} // namespace
} // namespace skerry::test
