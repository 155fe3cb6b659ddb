#include "shared/brain/brain.hpp"
#include "tests/e2e/client_group.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace skerry::test {
namespace {

TEST_CASE("on a bad link one's own character answers on the next frame, and enemies move without jumps") {
    constexpr double enemy_speed = 4;
    const Arena arena(R"({"seconds": 1, "arena": {"size": [60, 60]}, "players": [{"at": [30, 30]}],
        "enemies": [{"id": "rusher", "at": [40, 30], "set": {"speed": 4, "detection_range": 50, "leash_radius": 50,
                                                           "behaviors": [{"name": "orbit", "move": "strafe"}]}}]})");
    const Relay relay(arena.invite(), bad_link);
    ClientGroup clients;
    int frame = 0;
    const auto way = [&] { return std::array{1, -1, 0}[frame / 7 % 3]; };
    const Client& client = clients.join(relay.invite(), [&](const link::View& /*view*/) {
        return world::Input{.move_x = static_cast<std::int8_t>(127 * way())};
    });
    REQUIRE(clients.all_playing());
    REQUIRE(clients.play_for(client, one_second * 3));

    link::View before = client.view();
    int judged = 0;
    Length travelled = 0;
    double fastest = 0;
    REQUIRE(clients.play_until([&] {
        const link::View& view = client.view();
        if (!client.disturbed()) {
            const double seconds = client.frame_time.count() * before.net_stats.pace;
            const double walked = core::to_u(view.me()->motion.at.x - before.me()->motion.at.x);
            const double full_step = core::to_u(view.catalogue->player.speed.per_second) * seconds;
            CHECK(std::abs(walked - way() * full_step) <= full_step / 4 + 0.005);

            const Length step = length(view.enemies.at(0).at - before.enemies.at(0).at);
            CHECK(core::to_u(step) <= 2 * enemy_speed * seconds + 0.005);
            fastest = std::max(fastest, core::to_u(step) / seconds / enemy_speed);
            travelled += step;
            ++judged;
        }
        before = view;
        ++frame;
        return judged >= 600;
    }));
    CHECK(travelled > 20 * one_u);

    const link::NetStats& net_stats = client.view().net_stats;
    MESSAGE("fastest frame ", fastest, "x; round trip ", net_stats.round_trip.count(), " s, delay ",
            net_stats.delay.count(), " s, view lag ", net_stats.view_lag.count, " ticks, loss ",
            net_stats.loss, ", bytes/s in ", net_stats.bytes_in_per_second, " out ",
            net_stats.bytes_out_per_second);
    CHECK(net_stats.round_trip > 100ms);
    CHECK(Range{0.001, 0.2}.holds(net_stats.loss));
    CHECK(net_stats.bytes_in_per_second > 0);
    CHECK(net_stats.bytes_out_per_second > 0);
}

TEST_CASE("at 25% loss the game goes on, and no phantom enemy remains") {
    constexpr int count = 80;
    std::vector<std::string> enemies;
    enemies.reserve(count);
    for (int i = 0; i < count; ++i) {
        enemies.push_back(fmt::format(R"({{"id": "rusher", "at": [{}, {}],
            "set": {{"hp": 1, "detection_range": 40, "leash_radius": 40}}}})",
                                      2 + i % 10 * 2, 2 + i / 10 * 2));
    }
    const Arena arena(fmt::format(R"({{"seconds": 1, "arena": {{"size": [26, 18], "home": [[24, 0, 26, 18]]}},
        "players": [{{"at": [25, 9]}}, {{"at": [11, 9], "invulnerable": true}}], "enemies": [{}]}})",
                                  fmt::join(enemies, ",")));
    Conditions awful = bad_link;
    awful.loss = 0.25;
    const Relay relay(arena.invite(), awful);
    ClientGroup clients;
    const Client& watcher = clients.join(arena.invite());
    REQUIRE(clients.play_until([&] { return watcher.view().enemies.size() == count; }));
    brain::Brain brain(brain::PlayStyle::reckless);
    const Client& fighter =
        clients.join(relay.invite(), [&](const link::View& view) { return brain.decide(view); });

    std::map<ActorId, double> last_seen;
    std::size_t most_seen = 0;
    REQUIRE(clients.play_until(
        [&] {
            for (const link::Enemy& enemy : watcher.view().enemies) {
                last_seen[enemy.net.actor_id] = watcher.view().tick;
            }
            for (const link::Enemy& enemy : fighter.view().enemies) {
                const double now = std::min(fighter.view().tick, watcher.view().tick);
                REQUIRE(now - last_seen.at(enemy.net.actor_id) < one_second.count);
            }
            most_seen = std::max(most_seen, fighter.view().enemies.size());
            return watcher.view().enemies.empty() && fighter.view().enemies.empty();
        },
        200));
    CHECK(most_seen == count);
    CHECK(fighter.playing());
    CHECK(fighter.view().telegraphs.empty());
}

} // namespace
} // namespace skerry::test
