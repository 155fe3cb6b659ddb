#include "server/sim/simulation.hpp"
#include "tests/host/hosted_game.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>

// A horde on the host: the upload limits on real sockets, the threads, and clients that cannot hold it.

namespace skerry::test {
namespace {

host::Settings horde_settings(const TempDir& dir, int enemies) {
    write_file(dir / "horde.json", fmt::format(R"({{ "seconds": 1, "arena": {{ "size": [200, 200] }},
                   "players": [{{ "at": [100, 100], "invulnerable": true }}],
                   "crowds": [{{ "count": {}, "area": [0, 0, 200, 200],
                                 "of": [{{ "id": "rusher", "set": {{ "detection_range": 300, "leash_radius": 300 }} }}] }}] }})",
                                               enemies));
    return {.data = islet_data(), .scenario = dir / "horde.json"};
}

host::Settings without_capture(host::Settings settings) {
    settings.no_capture = true;
    return settings;
}

/// A game with no sockets, which notes what it sends.
struct BareGame : host::Outbox {
    explicit BareGame(const host::Settings& settings)
        : game(*host::load_content(settings, host::read_content_files(settings)), without_capture(settings),
               nullptr, *this) {}

    std::optional<net::ConnectionEnd> admit(std::uint8_t number, const host::Abilities& abilities = {}) {
        return game.admit(net::PeerId{number}, {number}, "Friend", abilities);
    }
    void send(net::PeerId peer, net::Channel /*channel*/, ByteView message) override {
        sent.emplace_back(peer, Bytes(message.begin(), message.end()));
    }
    void refuse(net::PeerId peer, const net::ConnectionEnd& refusal) override { refusals[peer] = refusal; }

    std::vector<std::pair<net::PeerId, Bytes>> sent;
    std::map<net::PeerId, net::ConnectionEnd> refusals;
    host::Game game;
};

TEST_CASE("a character whose seat was held stays out of the fight until its player has the catalogue") {
    BareGame bare({});
    const auto ticks_until = [&](bool present) {
        int ticks = 0;
        for (; bare.game.state().players.empty() == present; bare.game.tick()) {
            REQUIRE(++ticks < 200);
        }
        return ticks;
    };
    REQUIRE_FALSE(bare.admit(1));
    CHECK(ticks_until(true) == 1);
    ticks_until(false);
    REQUIRE_FALSE(bare.game.admit(net::PeerId{2}, {1}, "Friend", {.takes_zstd = true}));
    const int waited = ticks_until(true);
    CHECK(waited > 10);
    CHECK(waited < 45);
}

TEST_CASE("no second passes a player's limit, through a join, a reload, much chat and a stall") {
    const TempDir dir;
    host::Settings settings = horde_settings(dir, 300);
    settings.upload.per_player = 256;
    SteppedGame hosted(settings);
    Guest& guest = hosted.call();
    REQUIRE(hosted.until([&] { return hosted.host().game().party().peer_in(Seat{}).has_value(); }));
    host::Game& game = hosted.host().game();
    const net::PeerId peer = *game.party().peer_in(Seat{});

    std::vector<std::uint64_t> so_far{0};
    const auto run_until = [&](const auto& condition) {
        REQUIRE(hosted.until([&] {
            so_far.push_back(hosted.host().gateway().transport().bytes_sent_to(peer));
            return condition();
        }));
        so_far.pop_back();
    };
    run_until([&] { return guest.me() != nullptr && guest.state().enemies.size() == 300; });
    const std::uint32_t epoch = guest.catalogue().epoch;
    game.reload(game.loaded());
    for (int line = 0; line < 100; ++line) {
        game.say(fmt::format("{}. {}", line, std::string(190, 'x')));
    }
    guest.silent = true;
    run_until([&, until = so_far.size() + 45] { return so_far.size() > until; });
    guest.silent = false;
    run_until([&] { return guest.board().epoch > epoch && guest.was_told("99."); });

    for (std::size_t tick = core::ticks_per_second; tick < so_far.size(); ++tick) {
        REQUIRE(so_far[tick] - so_far[tick - core::ticks_per_second] <= 32'000);
    }
    // The count is of whole packets, and so is more than the payloads that arrived.
    CHECK(hosted.host().gateway().transport().bytes_sent_to(peer) >
          guest.connection.statistics().bytes_received);
}

TEST_CASE("under the default limit, a newcomer has the board with the first picture, within 40 ticks") {
    SteppedGame hosted(host::Settings{});
    const Guest& guest = hosted.join();
    CHECK(guest.board().entry(Seat{}) != nullptr);
    CHECK(hosted.host().game().state().tick <= Ticks{40});
}

TEST_CASE("under the default limit, a player has the next land within 10 ticks of its docking") {
    SteppedGame hosted(host::Settings{});
    const Guest& guest = hosted.join();
    host::Game& game = hosted.host().game();
    for (int docking = 0; docking < 3; ++docking) {
        hosted.run(one_second);
        const std::uint32_t epoch = guest.catalogue().epoch;
        game.order(sim::Depart{});
        REQUIRE(hosted.until([&] { return guest.catalogue().epoch > epoch && guest.me() != nullptr; }));
        CHECK((game.state().tick - game.state().docking.docked_at).count <= 10);
        CHECK((guest.catalogue() == game.catalogue()));
    }
}

TEST_CASE("a catalogue is a patch only for a client that asks, and has been sent all of the one before") {
    BareGame bare({});
    const auto patched_after_reload = [&] {
        bare.sent.clear();
        bare.game.reload(bare.game.loaded());
        std::set<net::PeerId> patched;
        for (int tick = 0; tick < 60; ++tick) {
            bare.game.tick();
        }
        for (const auto& [peer, bytes] : bare.sent) {
            const replica::ServerMessage message = *replica::decode_server_message(bytes);
            if (const auto* piece = std::get_if<replica::CataloguePiece>(&message);
                piece != nullptr && piece->is_patch) {
                patched.insert(peer);
            }
        }
        return patched;
    };
    REQUIRE_FALSE(bare.admit(1, {.takes_zstd = true}));
    REQUIRE_FALSE(bare.admit(2, {.takes_zstd = true, .takes_patches = true}));
    CHECK(patched_after_reload().empty());
    REQUIRE_FALSE(bare.admit(3, {.takes_zstd = true, .takes_patches = true}));
    CHECK((patched_after_reload() == std::set{net::PeerId{2}}));
}

TEST_CASE("any number of threads gives the same world, and sends each player the same bytes") {
    const TempDir dir;
    const auto played_with = [&](std::size_t threads) {
        host::Settings settings = horde_settings(dir, 4500);
        settings.capture_dir = dir / "captures";
        settings.upload = no_upload_limits;
        settings.threads = threads;
        BareGame bare(settings);
        for (std::uint8_t number = 1; number <= 3; ++number) {
            REQUIRE_FALSE(bare.admit(number, {.takes_zstd = true}));
        }
        for (int tick = 0; tick < 8; ++tick) {
            bare.game.tick();
        }
        return std::pair(sim::state_hash(bare.game.world()), bare.sent);
    };
    CHECK((played_with(1) == played_with(3)));
}

TEST_CASE("a client that cannot hold the horde is told to update, on joining or when the horde outgrows it") {
    const TempDir dir;
    host::Settings settings = horde_settings(dir, 64);
    settings.no_capture = true;
    BareGame bare(settings);
    CHECK(contains(bare.admit(1, {.slot_limit = 32})->message(), "update it to join"));
    REQUIRE_FALSE(bare.admit(2, {.slot_limit = 64}));
    REQUIRE_FALSE(bare.admit(3));
    bare.game.tick();
    CHECK(bare.refusals.empty());

    bare.sent.clear();
    bare.game.order(sim::Spawn{*bare.game.loaded().content->find_enemy("rusher"), {5000, 5000}});
    bare.game.tick();
    REQUIRE(bare.refusals.size() == 1);
    CHECK(contains(bare.refusals.at(net::PeerId{2}).message(), "update it to join"));
    CHECK(std::ranges::count(bare.sent, net::PeerId{2}, [](const auto& one) { return one.first; }) == 0);
    CHECK_FALSE(bare.game.has_seat({2}));
}

} // namespace
} // namespace skerry::test
