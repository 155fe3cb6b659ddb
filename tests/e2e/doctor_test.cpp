#include "client/link/doctor.hpp"
#include "tests/e2e/client_group.hpp"
#include "tests/harness/udp_socket.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

Finished doctor_on(const net::Invite& invite) {
    return run({program("skerry-bot"), "--doctor", invite.text()});
}

TEST_CASE("the doctor gives each way its own line, takes no seat and prints no secret") {
    const Server server;
    const Server other;
    net::Invite invite = *net::parse_invite(server.invite());
    const net::Endpoint right = invite.endpoints.front();
    const net::Endpoint wrong{"127.0.0.1", other.port()};
    // The resolver refuses a label this long by itself, without asking any other machine.
    const net::Endpoint unknown{std::string(70, 'x') + ".invalid", 1};

    invite.endpoints = {unknown, wrong, right};
    const Finished mixed = doctor_on(invite);
    CHECK(mixed.status == core::exit_status::fine);
    CHECK(contains(mixed.out, "name " + unknown.text() + ": fails: the name was not found"));
    CHECK(contains(mixed.out, "loopback " + wrong.text() + ": fails: a different server"));
    CHECK(contains(mixed.out, "loopback " + right.text() + ": works ("));
    CHECK_FALSE(contains(mixed.out + mixed.err, invite.secret.text()));
    CHECK_FALSE(contains(read_file(server.state_dir() / "admissions"), "admitted"));

    invite.endpoints = {wrong};
    CHECK(doctor_on(invite).status == core::exit_status::refused);
    invite.endpoints = {unknown};
    CHECK(doctor_on(invite).status == core::exit_status::no_answer);
    CHECK(run({program("skerry-bot"), "--doctor", "skerry://cut"}).status == core::exit_status::bad_input);
}

TEST_CASE("the doctor names a silent address and a silent relay, and says what to ask the host") {
    const UdpSocket deaf;
    const net::Endpoint silent{"127.0.0.1", deaf.port()};
    link::Doctor doctor({{silent}, {}, net::Fingerprint{}, silent},
                        std::move(*net::Transport::open_client(net::WayFinder::max_ways)), {});
    REQUIRE_FALSE(doctor.poll({}));
    REQUIRE(doctor.poll(core::Time{} + link::Doctor::patience));
    const std::vector<link::Finding> findings = doctor.findings();
    REQUIRE(findings.size() == 2);
    CHECK(contains(findings[0].detail, "no answer"));
    CHECK(findings[1].way == "relayed");
    CHECK(findings[1].detail == std::string(relay::describe(relay::Status::no_answer)));
    CHECK(contains(doctor.verdict(), "its relay are running"));
    CHECK(doctor.exit_status() == core::exit_status::no_answer);
}

TEST_CASE("a bot reports the way that it used") {
    const Server server;
    const Finished bot =
        run({program("skerry-bot"), server.invite(), "--seconds", "0", "--json", "--show-ways"});
    const std::string address = "127.0.0.1:" + std::to_string(server.port());
    CHECK(bot.err == "bot: way loopback " + address + "\n");
    CHECK(contains(bot.out, R"("way":"loopback","address":")" + address + R"(","ways":[{"at_ms":)"));
}

} // namespace
} // namespace skerry::test
