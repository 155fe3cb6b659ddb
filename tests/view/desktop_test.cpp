#include "client/view/draw/geometry.hpp"
#include "tests/view/programs.hpp"

#include <doctest/doctest.h>

#include <csignal>

namespace skerry::test {
namespace {

/// An X server of the test's own, on whichever display number is free.
class Desktop {
public:
    Desktop() = default;
    ~Desktop() {
        // Killing it would leave its socket behind.
        server_.signal(SIGTERM);
        eventually([this] { return !server_.running(); });
    }
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    std::vector<std::string> environment() const {
        return {"DISPLAY=:" + number_, "SDL_VIDEODRIVER=x11", "SDL_RENDER_DRIVER=software",
                "SDL_AUDIODRIVER=none", "SDL_NO_SIGNAL_HANDLERS",
                // Under X11, SDL leaves memory with D-Bus that the leak check would report.
                "ASAN_OPTIONS=detect_leaks=0"};
    }
    std::string xdotool(std::vector<std::string> words) const {
        words.insert(words.begin(), {"/usr/bin/env", "xdotool"});
        const Finished finished = run(words, environment());
        REQUIRE_MESSAGE(finished.status == 0, finished.err);
        return finished.out.substr(0, finished.out.find('\n'));
    }

private:
    Process server_{{"/usr/bin/env", "Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten",
                     "tcp", "-noreset"}};
    std::string number_ = server_.line_after("");
};

TEST_CASE("real keys and a real mouse walk, aim, strike, dodge and chat, before and after a resize") {
    const TempDir dir;
    const Desktop desktop;
    const Server server({"--scenario", quiet_arena(dir)});
    Process window({program("skerry"), server.invite(), "--width", "640", "--height", "400"},
                   desktop.environment());
    REQUIRE(server.logs("joined"));
    Observer observer(server.invite());
    const std::string id = desktop.xdotool({"search", "--sync", "--onlyvisible", "--name", "^Skerry$"});
    desktop.xdotool({"windowmove", id, "0", "0", "windowfocus", "--sync", id});

    const auto aims_at = [&](int x, int y, double degrees) {
        desktop.xdotool({"mousemove", std::to_string(x), std::to_string(y)});
        return observer.sees([&](const link::Player& player) {
            return within(player.motion.facing, Angle::from_degrees(degrees), Angle::from_degrees(0.6));
        });
    };
    CHECK(aims_at(320 - 150, 200 - 150, 225));
    desktop.xdotool({"windowsize", "--sync", id, "500", "700"});
    CHECK(aims_at(250 + 100, 350 + 173, 60));
    CHECK(aims_at(250 + 200, 350, 0));

    // Held until it has an effect, since the first frames of play may not have come yet.
    REQUIRE(eventually([&] {
        desktop.xdotool({"keyup", "d", "keydown", "d"});
        return observer.other() != nullptr && observer.other()->motion.at.x > 20'100;
    }));
    desktop.xdotool({"mousedown", "1"});
    CHECK(eventually([&] {
        return observer.poll().enemies.at(0).net.health < 255 ||
               observer.poll().enemies.at(0).net.phase != world::Phase::guard;
    }));
    desktop.xdotool({"mouseup", "1", "keyup", "d", "keydown", "space"});
    CHECK(observer.sees([](const link::Player& player) { return player.stance == world::Stance::dodging; }));

    desktop.xdotool({"keyup", "space", "key", "Return", "type", "--delay", "1", "well met"});
    desktop.xdotool({"key", "Return"});
    CHECK(eventually([&] { return observer.has_heard("well met"); }));

    window.signal(SIGTERM);
    CHECK(window.wait() == 0);
    CHECK(eventually([&] { return observer.poll().roster.size() == 1; }));
}

} // namespace
} // namespace skerry::test
