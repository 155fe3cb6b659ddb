#include "tests/e2e/client_group.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

namespace skerry::test {
namespace {

constexpr link::Time longest_honest_pause = 120ms;
constexpr link::Time time_to_settle = 1s;

std::string scenario_file(const TempDir& dir, const std::string& text) {
    write_file(dir / "scenario.json", text);
    return dir / "scenario.json";
}

void play_frame(Client& client) {
    const link::Time now = link::steady_now();
    const double shown = client.view().tick;
    client.frame_time = now - std::exchange(client.last_frame, now);
    client.link.update(now, client.controller && client.playing() ? client.controller(client.view())
                                                                  : world::Input{});
    if (now - client.last_moved > longest_honest_pause ||
        client.view().net_stats.round_trip > client.longest_honest_round_trip) {
        client.disturbed_until = now + time_to_settle;
    }
    if (client.view().tick != shown) {
        client.last_moved = now;
    }
}

} // namespace

Arena::Arena(const std::string& scenario, int seats)
    : server_({"--scenario", scenario_file(dir_, scenario), "--max-players", std::to_string(seats)}) {}

std::string sentry(double x, double telegraph, double recovery, double cooldown) {
    return fmt::format(R"({{"id": "bulwark", "at": [{}, 4], "set": {{
        "hp": 100000, "attack": 10, "speed": 0, "loaf": 0, "detection_range": 8, "vision_cone": 360,
        "immune": ["hurt", "burn", "freeze", "slow", "stun", "paralysis", "poison", "devil", "sleep", "charm"],
        "clips": {{"display": "none"}},
        "attacks": {{"sweep": {{"kind": "arc", "range": [0, 8], "reach": 8, "half_angle": 180, "telegraph": {},
                               "active": 0.1, "recovery": {}, "cooldown": {}, "interruptible": false}}}},
        "behaviors": [{{"name": "sweep", "attack": "sweep"}}, {{"name": "wait", "move": "stop"}}]}}}})",
                       x, telegraph, recovery, cooldown);
}

std::string pens(int count, Ticks recovery) {
    std::vector<std::string> walls;
    std::vector<std::string> players;
    std::vector<std::string> enemies;
    for (int pen = 0; pen < count; ++pen) {
        const int left = pen * 9;
        walls.push_back(fmt::format("[{}, 0, {}, 8]", left + 8, left + 9));
        players.push_back(fmt::format(R"({{"at": [{}, 4], "invulnerable": true}})", left + 1));
        enemies.push_back(sentry(left + 4, 0.5, (recovery + Ticks{pen % 3}).seconds()));
    }
    return fmt::format(
        R"({{"seconds": 1, "arena": {{"size": [{}, 8], "walls": [{}]}}, "players": [{}], "enemies": [{}]}})",
        count * 9, fmt::join(walls, ","), fmt::join(players, ","), fmt::join(enemies, ","));
}

net::JoinRequest request_for(const std::string& invite, const net::Identity& identity) {
    return {.invite = *net::parse_invite(invite), .identity = identity, .name = "tester", .patience = 30s};
}

Client& ClientGroup::join(const net::JoinRequest& request, Client::Controller controller,
                          link::Recording* recording) {
    return clients_.emplace_back(request, std::move(controller), recording);
}

bool ClientGroup::play_until(const std::function<bool()>& done, int limit_seconds) {
    const auto limit = Clock::now() + std::chrono::seconds(limit_seconds);
    for (auto now = Clock::now(); now < limit; now = Clock::now()) {
        std::ranges::for_each(clients_, play_frame);
        if (done()) {
            return true;
        }
        std::this_thread::sleep_until(now + 16ms);
    }
    return false;
}

bool ClientGroup::all_playing() {
    return play_until([&] { return std::ranges::all_of(clients_, &Client::playing); });
}

bool ClientGroup::play_for(const Client& client, Ticks span) {
    const Ticks end = client.view().whole_tick() + span;
    return play_until([&] { return client.view().whole_tick() >= end; });
}

int events_on_me(const link::View& view, world::EventType type) {
    const link::Player* me = view.me();
    return static_cast<int>(std::ranges::count_if(view.events, [&](const world::Event& event) {
        return me != nullptr && event.type == type && event.target == me->actor_id;
    }));
}

} // namespace skerry::test
