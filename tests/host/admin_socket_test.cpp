#include "server/host/admin/exchange.hpp"
#include "tests/host/answers.hpp"
#include "tests/host/venue.hpp"
#include "tests/support/skip.hpp"

#include <csignal>

namespace skerry::test {
namespace {

using namespace std::string_literals;
using host::Descriptor;

Descriptor call_admin_socket(const Server& server, std::string bytes) {
    Descriptor connection(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    REQUIRE(host::admin::SocketAddress(server.state_dir()).connect(connection) == 0);
    host::admin::send_all(connection, bytes);
    return connection;
}

std::string admin_reply_to(const Server& server, const std::string& bytes) {
    const Descriptor connection = call_admin_socket(server, bytes);
    shutdown(connection.get(), SHUT_WR);
    std::string reply;
    host::admin::receive_all(connection, reply, reply.max_size());
    return reply;
}

TEST_CASE("only the socket's owner can open it, even where the state directory is open to all") {
    using std::filesystem::perms;
    const Server server({}, {"sh", "-c", R"(umask 0 && exec "$@")", "sh"});
    CHECK(std::filesystem::status(host::admin::socket_file(server.state_dir())).permissions() ==
          (perms::owner_read | perms::owner_write));
    if (skipped_unless(geteuid() == 0, "only root can try it as another user")) {
        return;
    }
    std::filesystem::permissions(server.state_dir(), perms::all);
    std::filesystem::permissions(server.state_dir().parent_path(), perms::all);
    // Through a descriptor, because that user may have no way into the checkout.
    const char* const as_another =
        R"(exec setpriv --reuid 54321 --regid 54321 --clear-groups /proc/self/fd/3 "$@" 3<"$0")";
    check_refused(run({"sh", "-c", as_another, program("skerry-server"), "admin", "--state-dir",
                       server.state_dir(), "invite"}),
                  3, "only its owner");
}

TEST_CASE("admin and health work however long the state directory's path is") {
    const TempDir dir;
    const std::filesystem::path state = dir / std::string(200, 'a') / std::string(200, 'b');
    const Server server({"--state-dir", state});
    CHECK(std::filesystem::is_socket(host::admin::socket_file(state)));
    CHECK(run({program("skerry-server"), "health", "--timeout", "60"}, {"SKERRY_STATE_DIR=" + state.string()})
              .status == 0);
    CHECK(contains(server.admin({"--state-dir", state, "invite"}).out, server.invite()));
}

TEST_CASE("health takes no seat, wakes no world and leaves no line in the log") {
    LiveVenue venue(on_islet({"--max-players", "1"}));
    const std::string log = venue.server.log();
    CHECK(venue.server.health().out == "healthy\n");
    CHECK(json_of(venue.admin({"--json", "status"}))["tick"] == 0);
    CHECK(venue.server.log() == log);
    venue.join();
    CHECK(venue.server.health().status == 0);
}

TEST_CASE("health fails while the loop stalls, and a command that gave up waiting is not carried out later") {
    Server server;
    server.process().signal(SIGSTOP);
    check_refused(server.health("0.2"), 1, "did not answer within 0.2 s");
    check_refused(run({program("skerry-server"), "--state-dir", server.state_dir(), "admin", "--timeout",
                       "0.2", "rotate-invite"}),
                  4, "did not answer");
    server.process().signal(SIGCONT);
    CHECK(server.health().status == 0);
    CHECK(contains(server.admin({"invite"}).out, server.invite()));
}

TEST_CASE("a killed server's socket answers nobody, and the next server replaces it") {
    Server server;
    server.process().signal(SIGKILL);
    server.process().wait();
    check_refused(server.health(), 1, "no server is running");
    check_refused(server.admin({"status"}), 4, "no server is running");
    server.restart();
    CHECK(server.health().status == 0);
}

TEST_CASE("a server that cannot make its socket says so and hosts all the same") {
    const TempDir state;
    write_file(host::admin::socket_file(state.path()) / "in the way", "");
    LiveVenue venue(on_islet({"--state-dir", state.path()}));
    CHECK(venue.server.logs("cannot make the admin socket"));
    CHECK(venue.join().roster.members.size() == 1);
}

TEST_CASE("a version 1 request gets a version 1 reply, and junk or silence holds nobody up") {
    const Server server;
    const Descriptor silent = call_admin_socket(server, "skerry-adm");
    CHECK(admin_reply_to(server, "skerry-admin-1\0json\0say\0hi\0"s) ==
          "skerry-admin-1 0\n{\"said\": \"hi\"}\n");
    CHECK(admin_reply_to(server, "skerry-admin-1\0text\0kick\0"s).starts_with("skerry-admin-1 2\nusage"));
    CHECK(admin_reply_to(server, "skerry-admin-1\0text\0"s).starts_with("skerry-admin-1 2\ngive a command"));
    for (const std::string& junk : {"skerry-admin-2\0text\0stop\0"s, "skerry-admin-1\0text\0stop"s, ""s}) {
        CHECK(contains(admin_reply_to(server, junk), "another release"));
    }
    CHECK(admin_reply_to(server, std::string(100'000, 'x')).empty());
    CHECK(server.health().status == 0);
}

} // namespace
} // namespace skerry::test
