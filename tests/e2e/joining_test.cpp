#include "client/link/keepalive_link.hpp"
#include "shared/brain/brain.hpp"
#include "tests/e2e/client_group.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

namespace skerry::test {
namespace {

bool same_world(const link::View& a, const link::View& b) {
    // Within one tick, two views differ by less than a tick's step.
    const auto same_enemy = [](const link::Enemy& x, const link::Enemy& y) {
        return x.net == y.net && within(x.at, y.at, one_u / 2);
    };
    const auto id = &replica::Telegraph::id;
    return std::ranges::equal(a.enemies, b.enemies, same_enemy) &&
           std::ranges::equal(a.telegraphs, b.telegraphs, {}, id, id) && a.drops == b.drops &&
           a.prop_hits_left == b.prop_hits_left && a.rooms == b.rooms && a.docking == b.docking &&
           a.players.size() == b.players.size();
}

TEST_CASE("a late joiner sees the same world") {
    // So small a land fits the least that a client is ever sent, so pacing leaves nothing out of either view.
    const TempDir dir;
    write_file(dir / "fight.json",
               R"({"seconds": 1, "land": "islet", "players": [{"at": [1.5, 2.5], "invulnerable": true}],
        "enemies": [{"id": "rusher", "at": [7, 2.5]}, {"id": "spacer", "at": [11, 2.5], "set": {"hp": 100000}}]})");
    const Server server({"--data", source_dir() / "tests/host/islet", "--scenario", dir / "fight.json"});
    ClientGroup clients;
    brain::Brain brain;
    const Client& early =
        clients.join(server.invite(), [&](const link::View& view) { return brain.decide(view); });
    REQUIRE(clients.play_until([&] {
        return std::ranges::count(early.view().events, world::EventType::died, &world::Event::type) > 0;
    }));
    const Client& late = clients.join(server.invite());
    REQUIRE(clients.all_playing());
    CHECK(*late.view().catalogue == *early.view().catalogue);

    std::map<Ticks, std::array<std::optional<link::View>, 2>> seen;
    std::set<Ticks> compared;
    CHECK(clients.play_until([&] {
        for (const Client* client : {&early, &late}) {
            if (!client->disturbed()) {
                auto& [one, other] = seen[client->view().whole_tick()];
                (client == &early ? one : other) = client->view();
                if (one && other && compared.insert(one->whole_tick()).second) {
                    CHECK(same_world(*one, *other));
                }
            }
        }
        return compared.size() >= 60;
    }));
    CHECK(late.view().roster == early.view().roster);
}

TEST_CASE("joining on any tick of a telegraph shows that telegraph") {
    const Arena arena(R"({"seconds": 1, "arena": {"size": [30, 8]}, "enemies": [)" + sentry(4, 0.4, 0.1) +
                      R"(], "players": [{"at": [1, 4], "invulnerable": true}, {"at": [28, 4]}]})");
    const Relay relay(arena.invite(), {.delay = 10ms, .jitter = 5ms, .duplication = 0.05});
    ClientGroup clients;
    const Client& target = clients.join(arena.invite());
    REQUIRE(clients.all_playing());

    // Each newcomer's first view is compared with what a player who was there all along saw.
    std::map<Ticks, replica::Telegraph> by_start;
    const auto watch = [&] {
        for (const replica::Telegraph& telegraph : target.view().telegraphs) {
            by_start.emplace(telegraph.starts, telegraph);
        }
    };
    const net::JoinRequest request = request_for(relay.invite());
    std::set<Ticks> ticks_in;
    for (int joins = 0; ticks_in.size() < 12; ++joins) {
        REQUIRE(joins < 400);
        const Client& newcomer = clients.join(request);
        REQUIRE(clients.play_until([&] { return watch(), newcomer.view().catalogue != nullptr; }));
        const link::View first = newcomer.view();
        clients.drop_last();
        const Ticks then = first.whole_tick() + Ticks{joins % 3};
        REQUIRE(clients.play_until([&] { return watch(), target.view().whole_tick() >= then; }));
        const auto later = by_start.upper_bound(first.whole_tick());
        if (later != by_start.begin() && first.whole_tick() < std::prev(later)->second.hits) {
            const replica::Telegraph& running = std::prev(later)->second;
            REQUIRE(first.telegraphs.size() == 1);
            CHECK(first.telegraphs[0].id == running.id);
            CHECK(first.telegraphs[0].hits == running.hits);
            ticks_in.insert(first.whole_tick() - running.starts);
        }
    }
}

TEST_CASE("chat reaches the others, and an inspected enemy is reported afresh until it is let go") {
    const Arena arena(pens(2));
    ClientGroup clients;
    Client& asker = clients.join(arena.invite());
    const Client& other = clients.join(arena.invite());
    REQUIRE(clients.all_playing());

    asker.link.say("  look\nhere ");
    CHECK(clients.play_until(
        [&] { return !other.view().chat.empty() && other.view().chat.back().text == "look here"; }));

    const ActorId enemy = asker.view().enemies.at(0).net.actor_id;
    asker.link.inspect(enemy);
    REQUIRE(clients.play_until([&] { return asker.view().inspection.has_value(); }));
    const replica::Inspection first = *asker.view().inspection;
    CHECK(first.enemy == enemy);
    CHECK(first.behaviors.at(0).name == "sweep");
    CHECK(clients.play_until([&] { return asker.view().inspection->tick > first.tick + one_second; }));
    asker.link.inspect(ActorId::none);
    CHECK(clients.play_until([&] { return !asker.view().inspection; }));
}

TEST_CASE("a window that stalls stays connected, with neutral input") {
    const Arena arena(R"({"seconds": 1, "arena": {"size": [200, 8]}, "players": [{"at": [2, 4]}]})");
    ClientGroup clients;
    const Client& watcher = clients.join(arena.invite());
    REQUIRE(clients.all_playing());
    link::KeepaliveLink window(request_for(arena.invite()));
    REQUIRE(clients.play_until([&] {
        const link::Player* me = window.frame({.move_x = 127}).me();
        return me != nullptr && me->motion.at.x > 4 * one_u;
    }));

    const Vec2 stalled_at = window.view().me()->motion.at;
    REQUIRE(clients.play_for(watcher, one_second * 5));
    REQUIRE(watcher.view().players.size() == 2);
    CHECK(within(watcher.view().players[1].motion.at, stalled_at, one_u / 4));
    CHECK(window.frame({}).status == link::Status::playing);
    CHECK(window.view().resumes == 0);
}

} // namespace
} // namespace skerry::test
