#include "tests/host/answers.hpp"
#include "tests/host/hosted_game.hpp"
#include "tests/support/skip.hpp"

#include <csignal>

// The server as containers and service managers run it. Each test makes namespaces of its own.

namespace skerry::test {
namespace {

/// A user with no entry in /etc/passwd and no privileges, who owns what the test owns.
constexpr std::array as_stray_user{"unshare", "--map-user=54321", "--map-group=54321"};

bool can_make_namespaces() {
    const bool can = run({"unshare", "--map-root-user", "--mount", "--pid", "--fork", "true"}).status == 0;
    return !skipped_unless(can, "this machine allows no user namespaces");
}

TEST_CASE("as PID 1, the server stops on SIGTERM and SIGINT, tells the players and exits 0") {
    if (!can_make_namespaces()) {
        return;
    }
    for (const int signal : {SIGTERM, SIGINT}) {
        // /proc is still the outer one, which tells the test the process's id and would mislead a leak check.
        LiveGame hosted(on_islet(),
                        {"env", "ASAN_OPTIONS=detect_leaks=0", "unshare", "--map-root-user", "--pid",
                         "--kill-child", "sh", "-c",
                         R"(read -r id _ </proc/self/stat; echo "pid $$ is $id"; exec "$@")", "sh"});
        const Guest& guest = hosted.join();
        REQUIRE(kill(std::stoi(hosted.server.process().line_after("pid 1 is ")), signal) == 0);
        CHECK(hosted.ending_of(guest).reason == net::EndReason::stopping);
        CHECK(hosted.server.process().wait() == 0);
    }
}

TEST_CASE("it runs as any user, with no HOME, where only its state directory can be written") {
    if (!can_make_namespaces()) {
        return;
    }
    const TempDir state;
    const char* const lock_down = R"sh(set -e; mount --bind "$0" "$0"
        for place in / "$(stat -c %m "$0/..")"; do mount -o remount,bind,ro "$place"; done
        test ! -w "$0/.."; exec env -u HOME "$@")sh";
    std::vector<std::string> launcher{"unshare", "--map-root-user", "--mount",   "sh",
                                      "-c",      lock_down,         state.path()};
    launcher.insert(launcher.end(), as_stray_user.begin(), as_stray_user.end());
    LiveGame hosted(on_islet({"--state-dir", state.path()}), launcher);
    Guest& guest = hosted.join();
    hosted.harvest(guest);
    hosted.walk(guest, islet_home);
    CHECK(hosted.until([&] { return guest.state().docking.bank == 2; }));
    CHECK(hosted.admin({"--state-dir", state.path(), "rotate-invite"}).status == 0);
    CHECK(hosted.server.stop() == 0);
}

TEST_CASE("a state directory or a save that can no longer be written gives one message with the remedy") {
    if (!can_make_namespaces()) {
        return;
    }
    using std::filesystem::perm_options;
    Server earlier;
    earlier.stop();
    std::vector<std::string> command(as_stray_user.begin(), as_stray_user.end());
    command.insert(command.end(), {program("skerry-server"), "--bind", "127.0.0.1", "--port", "0",
                                   "--state-dir", earlier.state_dir()});
    for (const std::filesystem::path& path : {earlier.state_dir(), earlier.state_dir() / "save.db"}) {
        std::filesystem::permissions(path, std::filesystem::perms::owner_write, perm_options::remove);
        const Finished server = run(command);
        std::filesystem::permissions(path, std::filesystem::perms::owner_write, perm_options::add);
        check_refused(server, 1, "or give user 54321 this one");
        CHECK(std::ranges::count(server.err, '\n') == 1);
    }
}

TEST_CASE("with its standard streams closed, it hosts and writes its log into none of its files") {
    const TempDir state;
    Process server({"sh", "-c", R"(exec "$@" <&- >&- 2>&-)", "sh", program("skerry-server"), "--bind",
                    "127.0.0.1", "--port", "0", "--state-dir", state.path()});
    Finished asked;
    REQUIRE(eventually([&] {
        asked = run({program("skerry-server"), "admin", "--state-dir", state.path(), "--json", "invite"});
        return asked.status == 0;
    }));
    CHECK(run({program("skerry-bot"), json_of(asked)["invite"], "--seconds", "1"}).status == 0);
    server.signal(SIGTERM);
    CHECK(server.wait() == 0);
    CHECK(read_file(state / "lock").empty());
}

} // namespace
} // namespace skerry::test
