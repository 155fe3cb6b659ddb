#include "server/sim/report.hpp"
#include "tests/host/hosted_game.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using net::EndReason;

constexpr std::string_view ambush = R"({
  "seconds": 1, "arena": { "size": [30, 10] },
  "players": [{ "at": [5, 5] }],
  "enemies": [{ "id": "rusher", "at": [8, 5] }]
})";

std::size_t characters_in(SteppedGame& hosted) {
    return sim::report(hosted.host().game().world()).players.size();
}

TEST_CASE("the identity and never the name owns a seat, and everyone is told the roster") {
    SteppedGame hosted;
    const Guest& first = hosted.join(net::Identity::fresh(), "Twin");
    const Guest& second = hosted.join(net::Identity::fresh(), "Twin");
    CHECK(first.welcomes == std::vector<replica::Welcome>{{Seat{0}, false}});
    CHECK(second.welcomes == std::vector<replica::Welcome>{{Seat{1}, false}});
    const replica::Roster both{{{Seat{0}, "Twin", true}, {Seat{1}, "Twin", true}}};
    CHECK(first.roster == both);
    CHECK(second.roster == both);
}

TEST_CASE("after a crash an identity takes its character back on a full server, with no twin and no heal") {
    SteppedGame hosted(1, ambush);
    const net::Identity identity = net::Identity::fresh();
    const Guest& before = hosted.join(identity);
    REQUIRE(hosted.until([&] { return before.me()->hp < 100; }));
    const replica::Player hurt = *before.me();
    hosted.crash(before);

    SUBCASE("at once") {}
    SUBCASE("while the seat is held") {
        hosted.run(one_second * 30);
        CHECK(characters_in(hosted) == 0);
    }
    CHECK(hosted.ending_of(hosted.call()).reason == EndReason::full);
    const Guest& after = hosted.join(identity, "Renamed");
    CHECK(after.welcomes.back().resumed);
    CHECK(after.me()->actor_id == hurt.actor_id);
    CHECK(after.me()->hp <= hurt.hp);
    CHECK(after.roster == replica::Roster{{{Seat{0}, "Renamed", true}}});
    CHECK(characters_in(hosted) == 1);
}

TEST_CASE("the newest connection wins, and the older is told so and does not retry") {
    SteppedGame hosted(1);
    const net::Identity identity = net::Identity::fresh();
    Guest& older = hosted.join(identity);
    SUBCASE("at once") {}
    SUBCASE("when it thaws") {
        older.silent = true;
    }
    Guest& newer = hosted.join(identity);
    hosted.run(one_second * 4);
    older.silent = false;
    CHECK(hosted.ending_of(older).reason == EndReason::replaced);
    CHECK_FALSE(hosted.ending_of(older).worth_retrying());
    hosted.walk(newer, {2500, 2500});
    CHECK(characters_in(hosted) == 1);
}

TEST_CASE("after 3 s of silence a character leaves the world, and it returns with its haul when it speaks") {
    SteppedGame hosted;
    Guest& guest = hosted.join();
    const Guest& friend_of_guest = hosted.join();
    hosted.harvest(guest);
    hosted.run(one_second);
    hosted.act(guest, {});
    const replica::Player before = *guest.me();
    guest.silent = true;

    hosted.run(host::silence_limit - Ticks{2});
    CHECK(friend_of_guest.player(Seat{0}) != nullptr);
    hosted.run(Ticks{2});
    CHECK(friend_of_guest.player(Seat{0}) == nullptr);
    CHECK_FALSE(friend_of_guest.roster.members[0].connected);

    guest.silent = false;
    REQUIRE(hosted.until([&] { return friend_of_guest.player(Seat{0}) != nullptr; }));
    CHECK(guest.welcomes.back() == replica::Welcome{Seat{0}, true});
    CHECK(guest.me()->haul == before.haul);
    CHECK(guest.me()->motion.at == before.motion.at);
    CHECK(friend_of_guest.roster.members[0].connected);
}

TEST_CASE("a seat is held for 60 s, and then a newcomer gets it with a new character") {
    SteppedGame hosted(1);
    Guest& guest = hosted.join();
    hosted.harvest(guest);
    hosted.crash(guest);
    hosted.run(one_second * 62);
    CHECK(hosted.ending_of(hosted.call()).reason == EndReason::full);
    hosted.run(one_second);
    const Guest& newcomer = hosted.join();
    CHECK_FALSE(newcomer.welcomes.back().resumed);
    CHECK(newcomer.me()->haul == 0);
    CHECK(newcomer.me()->motion.at == islet_home);
}

TEST_CASE(
    "a clean quit frees the seat and forfeits the carried haul, even if the server is slow to hear it") {
    SteppedGame hosted(1);
    const net::Identity identity = net::Identity::fresh();
    Guest& guest = hosted.join(identity);
    hosted.harvest(guest);
    guest.connection.quit();
    const Guest& again = hosted.join(identity);
    CHECK_FALSE(again.welcomes.back().resumed);
    CHECK(again.me()->haul == 0);
    CHECK(again.state().docking.bank == 0);
}

TEST_CASE("the world stands still unless somebody is connected or held") {
    SteppedGame hosted;
    const sim::World& world = hosted.host().game().world();
    hosted.run(one_second);
    CHECK(sim::tick_of(world) == Ticks{});
    hosted.crash(hosted.join());
    hosted.run(one_second * 70);
    const Ticks stopped_at = sim::tick_of(world);
    CHECK(Range{one_second * 63, one_second * 64}.holds(stopped_at));
    hosted.run(one_second);
    CHECK(sim::tick_of(world) == stopped_at);
}

TEST_CASE("a hosted scenario gives its players' places and invulnerability in turn, but not their scripts") {
    SteppedGame hosted(8, R"({
      "seconds": 1, "arena": { "size": [40, 10] },
      "players": [{ "at": [5, 5], "invulnerable": true, "script": [{ "t": 0, "move_to": [1, 1] }] }, { "at": [35, 5] }],
      "enemies": [{ "id": "rusher", "at": [8, 5] }, { "id": "rusher", "at": [32, 5] }]
    })");
    const Guest& first = hosted.join();
    const Guest& second = hosted.join();
    CHECK(second.me()->motion.at == Vec2{35000, 5000});
    CHECK(within(hosted.join().me()->motion.at, {5000, 5000}, one_u));
    hosted.run(one_second * 5);
    CHECK(first.me()->motion.at == Vec2{5000, 5000});
    CHECK(first.me()->hp == 100);
    CHECK(second.me()->hp < 100);
    CHECK_FALSE(std::filesystem::exists(hosted.state_dir() / "save.db"));
}

} // namespace
} // namespace skerry::test
