#include "shared/net/secure/control_messages.hpp"
#include "tests/harness/udp_socket.hpp"
#include "tests/host/hosted_game.hpp"

#include <doctest/doctest.h>

#include <csignal>

namespace skerry::test {
namespace {

std::vector<std::string> bot_command(const std::string& invite) {
    return {program("skerry-bot"), invite, "--json", "--idle", "--seconds", "100"};
}

std::string invite_to(const std::string& host, std::uint16_t port) {
    return net::Invite{{{host, port}}, net::Secret::random()}.text();
}

/// The message is on standard error, and in the line of JSON too.
void check_end(Process& bot, int exit_status, std::string_view message) {
    CHECK(bot.wait() == exit_status);
    CHECK_MESSAGE(contains(bot.err(), message), bot.err());
    CHECK_MESSAGE(contains(bot.out(), message), bot.out());
}

TEST_CASE("a wrong secret is refused") {
    const Server server;
    Process bot(bot_command(invite_to("127.0.0.1", server.port())));
    check_end(bot, 3, "wrong invite");
}

TEST_CASE("a server of another protocol version is named beside the client's") {
    auto other_server = net::Transport::listen({{127, 0, 0, 1}, 0});
    std::uint32_t theirs = 1;
    std::string advice = "Update the server";
    SUBCASE("an older one") {}
    SUBCASE("a newer one") {
        theirs = 3;
        advice = "Update the client";
    }
    Process bot(bot_command(invite_to("127.0.0.1", other_server->local_address().port)));
    eventually([&] {
        other_server->service({}, [&](const net::TransportEvent& event) {
            if (net::decode_hello(event.bytes)) {
                other_server->send(event.peer, net::Channel::control,
                                   net::encode_refusal({net::EndReason::version, "", theirs}));
            }
        });
        return !bot.running();
    });
    check_end(bot, 3,
              "the server speaks protocol " + std::to_string(theirs) + " and this client protocol 2. " +
                  advice);
}

TEST_CASE("a full server says so") {
    LiveGame hosted({"--max-players", "1"});
    hosted.join();
    Process bot(bot_command(hosted.invite));
    hosted.until([&] { return !bot.running(); });
    check_end(bot, 3, "the server is full");
}

TEST_CASE("no server is no answer, with a hint about UDP and port forwarding") {
    const UdpSocket deaf;
    Process bot(bot_command(invite_to("127.0.0.1", deaf.port())));
    check_end(bot, 4, "no answer from 127.0.0.1:" + std::to_string(deaf.port()));
    CHECK(contains(bot.err(), "port forwarding"));
}

TEST_CASE("a name that cannot be found says so") {
    // The resolver refuses a label this long by itself, without asking any other machine.
    Process bot(bot_command(invite_to(std::string(70, 'x') + ".invalid", net::default_port)));
    check_end(bot, 4, "name not found");
}

TEST_CASE("a cut-off invite is bad usage") {
    const Finished bot = run(bot_command(invite_to("127.0.0.1", 1).substr(0, 40)));
    CHECK(bot.status == 2);
    CHECK(contains(bot.err, "the invite is damaged"));
}

TEST_CASE("SIGINT, SIGTERM and SIGHUP tell the players, and the server exits 0") {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // The tests themselves may be running under nohup.
        Server server({}, {"env", "--default-signal=HUP"});
        Process bot(bot_command(server.invite()));
        REQUIRE(server.logs("joined"));
        server.process().signal(signal);
        check_end(bot, 3, "the server is stopping");
        CHECK(server.process().wait() == 0);
    }
}

TEST_CASE("under nohup, SIGHUP does not stop the server") {
    Server server({}, {"nohup"});
    server.process().signal(SIGHUP);
    CHECK(run({program("skerry-bot"), server.invite(), "--seconds", "1"}).status == 0);
}

} // namespace
} // namespace skerry::test
