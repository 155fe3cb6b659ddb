#include "server/host/admin/socket.hpp"
#include "tests/host/answers.hpp"
#include "tests/host/hosted_game.hpp"
#include "tests/support/skip.hpp"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <csignal>

namespace skerry::test {
namespace {

using namespace std::string_literals;
using platform::Descriptor;

sockaddr_un admin_address_in(const std::filesystem::path& state_dir) {
    sockaddr_un address{.sun_family = AF_UNIX};
    host::admin::socket_file(state_dir).string().copy(address.sun_path, sizeof address.sun_path - 1);
    return address;
}

Descriptor call_admin_socket(const Server& server, const std::string& bytes) {
    Descriptor connection(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_un address = admin_address_in(server.state_dir());
    REQUIRE(connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
    send(connection.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    return connection;
}

std::string admin_reply_to(const Server& server, const std::string& bytes) {
    const Descriptor connection = call_admin_socket(server, bytes);
    shutdown(connection.get(), SHUT_WR);
    std::string reply;
    std::array<char, 4096> chunk{};
    for (ssize_t size = 0; (size = read(connection.get(), chunk.data(), chunk.size())) > 0;) {
        reply.append(chunk.data(), size);
    }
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
    LiveGame hosted(on_islet({"--max-players", "1"}));
    const std::string log = hosted.server.log();
    CHECK(hosted.server.health().out == "healthy\n");
    CHECK(json_of(hosted.admin({"--json", "status"}))["tick"] == 0);
    CHECK(hosted.server.log() == log);
    hosted.join();
    CHECK(hosted.server.health().status == 0);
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

TEST_CASE(
    "a report's JSON is one line with a space after each comma and colon, and whole numbers stay whole") {
    const host::Fields fields{{"text", "a,\"b\":"},
                              {"whole", 2.0},
                              {"part", 0.125},
                              {"seed", UINT64_MAX},
                              {"list", std::vector<std::string>{"x", "y"}},
                              {"empty", std::vector<std::string>{}},
                              host::Field("none")};
    const std::string object =
        R"({"text": "a,\"b\":", "whole": 2, "part": 0.125, "seed": 18446744073709551615, )"
        R"("list": ["x", "y"], "empty": [], "none": null})";
    CHECK(host::Report::of(fields).json == object + "\n");
    CHECK(host::Report::table({fields, fields}, "").json == "[" + object + ", " + object + "]\n");
}

TEST_CASE("a stalled server whose queue of connections is full is not taken for a missing one") {
    const TempDir state;
    const Descriptor listening(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_un address = admin_address_in(state.path());
    REQUIRE(bind(listening.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
    REQUIRE(listen(listening.get(), 0) == 0);
    const host::admin::Client client{state.path(), Milliseconds(50)};
    for (int call = 0; call < 3; ++call) {
        CHECK(client.call({{"status"}}).error().message == "the server did not answer within 0.05 s");
    }
    CHECK(client.server_listens());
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
    LiveGame hosted(on_islet({"--state-dir", state.path()}));
    CHECK(hosted.server.logs("cannot make the admin socket"));
    CHECK(hosted.join().roster.members.size() == 1);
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
TEST_CASE("a timeout that is not a number is refused") {
    const Finished refused = run({program("skerry-server"), "admin", "status", "--timeout", "nan"});
    CHECK(refused.status == 2);
    CHECK(contains(refused.err, "nan is not a number"));
}

} // namespace skerry::test
