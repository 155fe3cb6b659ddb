#include "tests/e2e/client_group.hpp"
#include "tests/harness/scripted_server.hpp"

#include <doctest/doctest.h>

#include <csignal>

namespace skerry::test {
namespace {

/// A server with two seats. A watcher has seat 0, and whoever takes seat 1 is hit exactly once.
struct WoundedPlayerFixture {
    WoundedPlayerFixture() { REQUIRE(clients.all_playing()); }

    /// Waits for the hit, and returns the wounded character.
    link::Player wounded() {
        const link::View& view = watcher.view();
        REQUIRE(clients.play_until(
            [&] { return view.players.size() == 2 && view.players[1].hp < view.catalogue->player.hp; }));
        return view.players[1];
    }

    void check_is_back(const Client& client, const link::Player& was) {
        REQUIRE(clients.play_until([&] { return client.playing() && client.view().resumes > 0; }));
        CHECK(client.view().error.empty());
        CHECK(client.view().seat == was.seat);
        CHECK(client.view().me()->actor_id == was.actor_id);
        CHECK(client.view().me()->hp == was.hp);
        CHECK(client.view().players.size() == 2);
        CHECK(clients.play_until(
            [&] { return watcher.view().players.size() == 2 && watcher.view().roster.size() == 2; }));
    }

    void check_obeys(Client& client) {
        const Length from = client.view().me()->motion.at.y;
        client.controller = [](const link::View& /*view*/) { return world::Input{.move_y = 127}; };
        CHECK(clients.play_until([&] { return watcher.view().players.back().motion.at.y > from + one_u; }));
    }

    Arena arena{R"({"seconds": 1, "arena": {"size": [30, 8]}, "players": [{"at": [28, 4]}, {"at": [1, 4]}],
                    "enemies": [)" +
                    sentry(4, 0.4, 0.1, 600) + "]}",
                2};
    ClientGroup clients;
    const Client& watcher = clients.join(arena.invite());
};

TEST_CASE_FIXTURE(WoundedPlayerFixture,
                  "a killed client has its character back within 3 s on a full server, as it was") {
    // Without loss: each lost step of a handshake costs ENet half a second or more, by chance.
    const Relay relay(arena.invite(), {.delay = 75ms, .jitter = 30ms, .duplication = 0.02});
    const TempDir profile;
    Process bot({program("skerry-bot"), relay.invite(), "--idle", "--profile", profile.path()});
    const link::Player was = wounded();
    bot.signal(SIGKILL);
    REQUIRE(bot.wait() == 128 + SIGKILL);
    SUBCASE("while its character still stands") {}
    SUBCASE("after its character has left the world") {
        REQUIRE(clients.play_until([&] { return watcher.view().players.size() == 1; }));
    }

    const Client& stranger = clients.join(arena.invite());
    REQUIRE(clients.play_until([&] { return stranger.view().status == link::Status::ended; }));
    CHECK(contains(stranger.view().error, "full"));

    const Ticks restarted = watcher.view().whole_tick();
    Client& again = clients.join(request_for(relay.invite(), *net::Identity::from_profile(profile.path())));
    REQUIRE(clients.play_until([&] { return again.playing(); }));
    const Ticks took = watcher.view().whole_tick() - restarted;
    MESSAGE("back in ", took.seconds(), " s");
    CHECK(took <= one_second * 3);
    check_is_back(again, was);
    check_obeys(again);
}

TEST_CASE_FIXTURE(WoundedPlayerFixture, "a changed source port keeps the character, with no need to resume") {
    Relay relay(arena.invite(), bad_link);
    Client& client = clients.join(relay.invite());
    const link::Player was = wounded();
    REQUIRE(clients.all_playing());
    relay.change_source_ports();
    check_obeys(client);
    CHECK(client.view().resumes == 0);
    CHECK(client.view().me()->actor_id == was.actor_id);
}

TEST_CASE_FIXTURE(WoundedPlayerFixture, "a 20 s outage resumes unaided, from a new source port") {
    Relay relay(arena.invite(), bad_link);
    Client& client = clients.join(relay.invite());
    const link::Player was = wounded();
    REQUIRE(clients.all_playing());
    relay.black_out(true);
    REQUIRE(clients.play_for(watcher, one_second * 20));
    CHECK(client.view().status == link::Status::reconnecting);
    CHECK_FALSE(client.view().error.empty());
    CHECK(watcher.view().players.size() == 1);

    relay.change_source_ports();
    relay.black_out(false);
    const Ticks mended = watcher.view().whole_tick();
    check_is_back(client, was);
    MESSAGE("back in ", (watcher.view().whole_tick() - mended).seconds(), " s");
    check_obeys(client);
}

TEST_CASE_FIXTURE(WoundedPlayerFixture, "a client that was replaced does not take the seat back") {
    const net::JoinRequest request = request_for(arena.invite());
    const Client& older = clients.join(request);
    const link::Player was = wounded();
    const Client& newer = clients.join(request);
    check_is_back(newer, was);
    REQUIRE(clients.play_for(newer, one_second));
    CHECK(older.view().status == link::Status::ended);
    CHECK(older.view().exit_status == core::exit_status::refused);
    CHECK(newer.view().resumes == 1);
}

/// A link with no profile, which has joined once.
struct ReconnectFixture {
    ReconnectFixture() {
        REQUIRE(until([&] { return !server.heard.empty(); }));
    }

    bool until(const std::function<bool()>& condition) {
        return clients.play_until([&] {
            return server.service(), condition() || client.view().status == link::Status::ended;
        }) && condition();
    }

    ScriptedServer server;
    ClientGroup clients;
    const Client& client = clients.join(server.old_invite().text());
};

TEST_CASE_FIXTURE(ReconnectFixture, "forged refusals do not end reconnection, however many there are") {
    server.refusals_to_forge = 7;
    server.transport.drop(server.peer);
    CHECK(until([&] { return server.admissions >= 2 && server.refusals_to_forge == 0; }));
}

TEST_CASE_FIXTURE(ReconnectFixture,
                  "with no profile, reconnection still uses the new secret and tells an impostor nothing") {
    server.rotate();
    server.transport.close(server.peer);
    const net::Identity real = std::exchange(server.identity, net::Identity::fresh());
    const int proofs = server.proofs;
    REQUIRE(until([&] { return contains(client.view().error, "key has changed"); }));
    CHECK(server.proofs == proofs);

    server.identity = real;
    CHECK(until([&] { return server.admissions > proofs; }));
}

TEST_CASE("a player is told if the profile cannot remember the server") {
    const Arena arena(pens(1));
    const TempDir profile;
    write_file(profile / "servers", "in the way");
    net::JoinRequest request = request_for(arena.invite());
    request.profile = profile.path();
    ClientGroup clients;
    const link::View& view = clients.join(request).view();
    REQUIRE(clients.play_until([&] { return !view.chat.empty(); }));
    CHECK(contains(view.chat.front().text, "will not remember this server"));
}

} // namespace
} // namespace skerry::test
