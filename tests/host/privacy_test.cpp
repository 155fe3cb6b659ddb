#include "tests/host/answers.hpp"
#include "tests/host/hosted_game.hpp"

#include <csignal>

// What the server keeps out of its output, its log, its captures and the process list.

namespace skerry::test {
namespace {

std::string secret_of(const std::string& invite) {
    return net::parse_invite(invite)->secret.text();
}

/// All that a server has kept, once it has stopped.
std::vector<std::string> log_and_capture_of(LiveGame& hosted) {
    REQUIRE(hosted.admin({"stop"}).status == 0);
    const auto capture = std::filesystem::directory_iterator(hosted.server.state_dir() / "captures");
    return {hosted.server.log(), run({program("skerry-lab"), "dump", capture->path()}).out};
}

TEST_CASE("a service or a container prints how to ask for the invite, and never the invite") {
    std::vector<std::string> options;
    std::vector<std::string> launcher;
    SUBCASE("a container") {
        options = {"--container", "true"};
    }
    SUBCASE("a service's main process") {
        launcher = {"sh", "-c", R"(SYSTEMD_EXEC_PID=$$ exec "$@")", "sh"};
    }
    SUBCASE("what a service's script starts") {
        launcher = {"sh", "-c", R"(SYSTEMD_EXEC_PID=$PPID exec "$@")", "sh"};
    }
    SUBCASE("whatever writes to the journal") {
        launcher = {"sh", "-c", R"sh(JOURNAL_STREAM=$(stat -L -c %d:%i /proc/$$/fd/1) exec "$@")sh", "sh"};
    }
    Server server(options, launcher);
    const std::string rotated = json_of(server.admin({"--json", "rotate-invite"}))["invite"];
    CHECK(server.stop() == 0);
    const std::string printed = server.process().out() + server.log();
    CHECK(
        contains(printed, "skerry-server admin --state-dir \"" + server.state_dir().string() + "\" invite"));
    CHECK_FALSE(contains(printed, secret_of(server.invite())));
    CHECK_FALSE(contains(printed, secret_of(rotated)));
}

TEST_CASE("--stop-with-stdin does not put the invite in the journal") {
    const Finished server =
        run({"sh", "-c", R"sh(JOURNAL_STREAM=$(stat -L -c %d:%i /proc/$$/fd/1) exec "$@")sh", "sh",
             program("skerry-server"), "--bind", "127.0.0.1", "--port", "0", "--stop-with-stdin"});
    CHECK(contains(server.out, "ask: "));
    CHECK_FALSE(contains(server.out, "skerry://"));
}

TEST_CASE("an invite that is given in the wrong place is not repeated in the error") {
    const std::string secret = net::Secret::random().text();
    const std::string invite = "skerry://127.0.0.1:9/" + secret;
    for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
             {program("skerry-server"), "--public-address", invite, "config"},
             {program("skerry-server"), "config", invite},
             {program("skerry-lab"), "info", invite},
             {program("skerry-lab"), invite}}) {
        const Finished failed = run(command);
        CHECK(failed.status == 2);
        CHECK_FALSE(contains(failed.out + failed.err, secret));
    }
}

TEST_CASE("a terminal that a service manager once started still shows the invite") {
    Server server({}, {"env", "JOURNAL_STREAM=8:1", "SYSTEMD_EXEC_PID=2", "INVOCATION_ID=1"});
    CHECK(contains(server.process().out(), "invite: " + server.invite()));
}

TEST_CASE("chat reaches the players, and neither the log nor the capture") {
    LiveGame hosted;
    Guest& guest = hosted.join();
    guest.send(encode(replica::Say{"a private word"}));
    CHECK(hosted.admin({"say", "a private reply"}).status == 0);
    CHECK(
        hosted.until([&] { return guest.was_told("a private word") && guest.was_told("a private reply"); }));
    CHECK(guest.chat.size() == 2);
    for (const std::string& kept : log_and_capture_of(hosted)) {
        CHECK(contains(kept, "Guest"));
        CHECK_FALSE(contains(kept, "a private"));
    }
}

TEST_CASE("a host who keeps chat has players told on joining, and still keeps no secret") {
    LiveGame hosted(on_islet({"--record-chat"}));
    Guest& guest = hosted.join();
    CHECK(hosted.until([&] { return guest.was_told("keeps a record of this game's chat"); }));
    const std::string secret = net::Secret::random().text();
    guest.send(encode(replica::Say{"use " + secret}));
    CHECK(hosted.admin({"say", "or", secret}).status == 0);
    CHECK(hosted.until([&] { return guest.was_told("use " + secret) && guest.was_told("or " + secret); }));
    for (const std::string& kept : log_and_capture_of(hosted)) {
        CHECK(contains(kept, "use ****"));
        CHECK(contains(kept, "or ****"));
        CHECK_FALSE(contains(kept, secret));
    }
}

TEST_CASE("an invite in a kick's reason reaches neither the log nor the player") {
    LiveGame hosted;
    const Guest& guest = hosted.join();
    CHECK(hosted.admin({"kick", "0", "you", "posted", hosted.invite}).status == 0);
    const std::string told = hosted.ending_of(guest).message();
    CHECK(hosted.server.logs("you posted"));
    CHECK(contains(told, "you posted"));
    CHECK_FALSE(contains(told + hosted.server.log(), secret_of(hosted.invite)));
}

TEST_CASE("an admin command wipes an invite from its own arguments") {
    Server server;
    server.process().signal(SIGSTOP);
    Process caller(server.admin_command({"say", server.invite()}));
    const std::string arguments = "/proc/" + std::to_string(caller.id()) + "/cmdline";
    CHECK(eventually([&] { return contains(read_file(arguments), "skerry://****"); }));
    CHECK_FALSE(contains(read_file(arguments), secret_of(server.invite())));
    server.process().signal(SIGCONT);
    CHECK(caller.wait() == 0);
    CHECK(contains(caller.out(), server.invite()));
}

} // namespace
} // namespace skerry::test
