#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <csignal>

namespace skerry::test {
namespace {

/// The real script and server, in a checkout that is already built and whose window is a bot.
struct Checkout {
    TempDir root;

    Checkout() {
        add_script("scripts/play", read_file(source_dir() / "scripts/play"));
        add_script("scripts/build", "#!/bin/sh\n");
        add_script("build/bin/skerry", "#!/bin/sh\nexec '" + program("skerry-bot").string() +
                                           "' \"$@\" --idle --name Window --seconds \"$WINDOW_SECONDS\"\n");
        std::filesystem::create_symlink(program("skerry-server"), root / "build/bin/skerry-server");
    }

    void add_script(std::string_view name, std::string_view text) const {
        write_file(root / name, text);
        std::filesystem::permissions(root / name, std::filesystem::perms::owner_all);
    }

    std::vector<std::string> play(const std::string& difficulty = "hard") const {
        return {root / "scripts/play", "--bind", "127.0.0.1", "--port", "0", "--difficulty", difficulty};
    }
};

TEST_CASE_FIXTURE(Checkout,
                  "play hosts with the options given, joins its window, and stops when that closes") {
    const Finished played = run(play(), {"DISPLAY=unused", "WINDOW_SECONDS=1"});
    CHECK(played.status == 0);
    CHECK(played.out.starts_with("invite: skerry://127.0.0.1:"));
    CHECK(contains(played.err, " on hard: "));
    CHECK(contains(played.err, "\"Window\" joined"));
    CHECK(contains(played.err, "stopping on"));
}

TEST_CASE_FIXTURE(Checkout, "with no display, play just hosts") {
    Process played(play(), {"DISPLAY", "WAYLAND_DISPLAY"});
    CHECK(played.line_after("invite: ").starts_with("skerry://"));
    played.signal(SIGINT);
    CHECK(played.wait() == 0);
    CHECK_FALSE(contains(played.err(), "joined"));
}

TEST_CASE_FIXTURE(Checkout, "however play ends, its server does not outlive it") {
    for (const int signal : {SIGTERM, SIGKILL}) {
        Process played(play(), {"DISPLAY=unused", "WINDOW_SECONDS=100"});
        REQUIRE(eventually([&] { return contains(played.err(), "joined"); }));
        played.signal(signal);
        played.wait();
        CHECK(eventually([&] { return contains(played.err(), "stopping on"); }));
    }
}

TEST_CASE_FIXTURE(Checkout, "a server that cannot start gives play its message and exit status") {
    const Finished played = run(play("easy"), {"DISPLAY=unused"});
    CHECK(played.status == 2);
    CHECK(contains(played.err, "--difficulty"));
}

} // namespace
} // namespace skerry::test
