#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <csignal>

namespace skerry::test {
namespace {

std::vector<std::string> with_unseen_display() {
    // With a display and no bus named, D-Bus tries to start one, and leaks memory in doing so.
    return {"DISPLAY=unused", "DBUS_SESSION_BUS_ADDRESS=unix:path=/nonexistent", "SDL_VIDEODRIVER=dummy",
            "SDL_AUDIODRIVER=none", "SDL_NO_SIGNAL_HANDLERS"};
}

/// The real script and programs, in a checkout that is already built.
struct Checkout {
    TempDir root;

    Checkout() {
        add_script("scripts/play", read_file(source_dir() / "scripts/play"));
        add_script("scripts/build", "#!/bin/sh\n");
        std::filesystem::create_directories(root / "build/bin");
        std::filesystem::create_symlink(program("skerry"), root / "build/bin/skerry");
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
    Process played(play(), with_unseen_display());
    REQUIRE(eventually([&] { return contains(played.err(), "\" joined"); }));
    const std::string invite = played.line_after("invite: ");
    CHECK(invite.starts_with("skerry://127.0.0.1:"));
    CHECK_FALSE(contains(command_lines_under(played.id()), "skerry://"));
    played.signal(SIGTERM);
    CHECK(played.wait() == 0);
    CHECK(contains(played.err(), " on hard: "));
    CHECK(contains(played.err(), "stopping on"));
    // Leaving before the server stops would lose the host's haul.
    CHECK_FALSE(contains(played.err().substr(0, played.err().find("stopping on")), "\" quit"));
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
        std::vector<std::string> command = play();
        command.insert(command.end(), {"--state-dir", root / "state"});
        Process played(command, with_unseen_display());
        REQUIRE(eventually([&] { return contains(played.err(), "joined"); }));
        REQUIRE(exists(root / "state/admin.sock"));
        played.signal(signal);
        played.wait();
        // Only a server that stops cleanly removes its socket.
        CHECK(eventually([&] { return !exists(root / "state/admin.sock"); }));
    }
}

TEST_CASE_FIXTURE(Checkout, "a server that cannot start gives play its message and exit status") {
    const Finished played = run(play("easy"), with_unseen_display());
    CHECK(played.status == 2);
    CHECK(contains(played.err, "--difficulty"));
}

} // namespace
} // namespace skerry::test
