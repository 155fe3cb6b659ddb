#include "tests/host/saves.hpp"
#include "tests/support/skip.hpp"

#include <unistd.h>

#include <fstream>
#include <sstream>

// Disks that are full or slow, and state directories that are another user's. These tests need privileges.

namespace skerry::test {
namespace {

bool can_mount_a_disk() {
    return run({"unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "none", "/mnt"}).status == 0;
}

/// A server whose state directory is a small file system of its own.
struct SmallDisk {
    TempDir mount_point;
    LiveGame hosted{on_islet({"--state-dir", mount_point.path(), "--metrics", "127.0.0.1:0"}),
                    {"unshare", "--map-root-user", "--mount", "sh", "-c",
                     R"(mount -t tmpfs -o size=1m none "$0" && exec "$@")", mount_point.path()}};
    /// The directory as this process can reach it.
    std::filesystem::path state =
        "/proc/" + std::to_string(hosted.server.process().id()) + "/root" + mount_point.path().string();

    void fill() {
        REQUIRE(admin({"backup", "-"}).status == 0);
        std::ofstream(state / "filler") << std::string(std::size_t{2} << 20U, 'x');
        REQUIRE(hosted.until([&] { return admin({"health"}).status == 1; }));
    }

    Finished admin(std::vector<std::string> words) {
        words.insert(words.begin(), {"--state-dir", state});
        return hosted.admin(words);
    }
};

TEST_CASE("a full disk shows in health and status, stops no ban, and loses nothing once there is room") {
    if (skipped_unless(can_mount_a_disk(), "it needs user namespaces")) {
        return;
    }
    SmallDisk disk;
    const net::Identity pest = net::Identity::fresh();
    const Guest& banned = disk.hosted.join(pest, "Pest");
    disk.fill();
    check_refused(run({program("skerry-server"), "health", "--timeout", "60", "--state-dir", disk.state}), 1,
                  "unhealthy");
    CHECK(json_of(disk.admin({"--json", "status"}))["disk_free_mib"] == 0);

    // A capture that is given up frees a little room, which the filler then takes.
    std::ofstream(disk.state / "filler", std::ios::app) << std::string(std::size_t{1} << 20U, 'x');
    const Finished ban = disk.admin({"ban", "Pest"});
    CHECK(disk.hosted.ending_of(banned).reason == net::EndReason::banned);
    check_refused(ban, 1, "The ban is in force");
    CHECK(disk.hosted.ending_of(disk.hosted.call(pest)).reason == net::EndReason::banned);
    CHECK(disk.hosted.ending_of(disk.hosted.call()).reason == net::EndReason::wrong_invite);
    check_refused(disk.admin({"next-land"}), 1, "No space left");
    check_refused(disk.admin({"stop"}), 1, "The server has not stopped");
    CHECK(json_of(disk.admin({"--json", "status"}))["saved"] == false);

    std::filesystem::remove(disk.state / "filler");
    CHECK(disk.hosted.until([&] { return contains(disk.hosted.server.log(), "everything is saved"); }));
    CHECK(disk.admin({"health"}).status == 0);
    CHECK(contains(read_file(disk.state / "admissions"), "banned "));
    CHECK(host::Save::parse(read_file(disk.state / "save.db"))->progress().cycle == 1);
    disk.hosted.invite = json_of(disk.admin({"--json", "invite"}))["invite"];
    CHECK(disk.hosted.join().connection.joined());
}

TEST_CASE("a server that is signalled on a full disk finds room for its last save") {
    if (skipped_unless(can_mount_a_disk(), "it needs user namespaces")) {
        return;
    }
    SmallDisk disk;
    disk.fill();
    SUBCASE("of the world") {
        check_refused(disk.admin({"next-land"}), 1, "No space left");
    }
    SUBCASE("of the invite") {
        check_refused(disk.admin({"rotate-invite"}), 1, "No space left");
    }
    CHECK(disk.hosted.server.stop() == 0);
}

TEST_CASE("a limit on the size of files is a failed write, and not the end of the server") {
    Server server(on_islet({"--no-capture"}));
    const std::string id = std::to_string(server.process().id());
    REQUIRE(run({"prlimit", "--pid", id, "--fsize=8192:"}).status == 0);
    check_refused(server.admin({"next-land"}), 1, "File too large");
    SUBCASE("it saves once the limit is lifted") {
        REQUIRE(run({"prlimit", "--pid", id, "--fsize=unlimited:"}).status == 0);
        CHECK(eventually([&] { return server.health().status == 0; }));
        server.restart();
        CHECK(cycle_of(server) == 1);
    }
    SUBCASE("it says so if it has to stop first") {
        CHECK(server.stop() == 1);
        CHECK(contains(server.log(), "could not be saved"));
    }
}

TEST_CASE(
    "with syncs of half a second a haul is on the disk before it is told, and the tick touches no file") {
    if (skipped_unless(run({"strace", "-o", "/dev/null", "true"}).status == 0,
                       "it needs to trace a process")) {
        return;
    }
    const TempDir dir;
    // With -D the server is the process that the test starts, and its first thread is the tick's.
    LiveGame hosted(on_islet({"--keylog", dir / "keys", "--record-chat"}),
                    {"env", "ASAN_OPTIONS=detect_leaks=0", "strace", "-D", "-f", "-y", "-o", dir / "calls",
                     "-e",
                     "trace=%file,%fstatfs,fsync,fdatasync,read,write,pread64,pwrite64,flock,getdents64",
                     "-e", "inject=fsync,fdatasync:delay_enter=500000"});
    const std::string tick_thread = std::to_string(hosted.server.process().id()) + " ";
    REQUIRE(hosted.admin({"status"}).status == 0);
    const std::size_t started = read_file(dir / "calls").rfind('\n') + 1;

    Guest& guest = hosted.join();
    hosted.join(net::Identity::fresh(), "Pest");
    hosted.harvest(guest);
    hosted.walk(guest, islet_home);
    REQUIRE(hosted.until([&] { return guest.state().docking.bank == 2; }));
    CHECK(host::Save::parse(read_file(hosted.server.state_dir() / "save.db"))->progress().bank == 2);
    for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
             {"say", "hello"}, {"ban", "Pest"}, {"reload"}, {"next-land"}, {"backup", dir / "copy.db"}}) {
        REQUIRE(hosted.admin(command).status == 0);
    }

    std::istringstream calls(read_file(dir / "calls").substr(started));
    int slow_syncs = 0;
    for (std::string call; std::getline(calls, call);) {
        slow_syncs += contains(call, "DELAYED") ? 1 : 0;
        const bool names_a_file = contains(call, "</") || contains(call, "\"/");
        CHECK_FALSE_MESSAGE((call.starts_with(tick_thread) && names_a_file), call);
    }
    CHECK(slow_syncs > 0);
}

TEST_CASE("what root restores into a service's state directory is the service's own") {
    if (skipped_unless(geteuid() == 0, "only root can run a server as another user")) {
        return;
    }
    const TempDir state;
    REQUIRE(chown(state.path().c_str(), 54321, 54321) == 0);
    const std::string backup = source_dir() / "tests/host/save-version-2.db";
    const auto all_is_the_services = [&] {
        return run({"find", state.path(), "!", "-uid", "54321"}).out.empty();
    };
    for (int twice = 0; twice < 2; ++twice) {
        CHECK(admin_in(state.path(), {"restore", backup}).status == 0);
        CHECK(all_is_the_services());
    }
    // That user may have no way into the checkout, and so keeps the right to read, which changes no owner.
    const Server server({"--state-dir", state.path()},
                        {"env", "ASAN_OPTIONS=detect_leaks=0", "setpriv", "--reuid", "54321", "--regid",
                         "54321", "--clear-groups", "--inh-caps", "+dac_read_search", "--ambient-caps",
                         "+dac_read_search", "--pdeathsig", "KILL"});
    CHECK(admin_in(state.path(), {"next-land"}).status == 0);
    CHECK(json_of(admin_in(state.path(), {"--json", "restore", backup}))["cycle"] == 3);
    CHECK(all_is_the_services());
}

} // namespace
} // namespace skerry::test
