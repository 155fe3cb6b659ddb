#include "tests/host/hosted_game.hpp"

#include "server/host/serve.hpp"

#include <doctest/doctest.h>

namespace skerry::test {

std::filesystem::path islet_data() {
    return source_dir() / "tests" / "host" / "islet";
}

std::vector<std::string> on_islet(const std::vector<std::string>& more) {
    std::vector<std::string> options{"--data", islet_data(),          "--land", "islet", "--seed",
                                     "1",      "--upload-per-player", "off"};
    options.insert(options.end(), more.begin(), more.end());
    return options;
}

Guest& HostedGame::call(const net::Identity& identity, const std::string& name) {
    return guests_.emplace_back(net::JoinRequest{*net::parse_invite(invite), identity, name}, now());
}

Guest& HostedGame::join(const net::Identity& identity, const std::string& name) {
    Guest& guest = call(identity, name);
    REQUIRE(until([&] { return guest.me() != nullptr || guest.connection.ending(); }));
    REQUIRE_MESSAGE(guest.connection.joined(), guest.connection.ending()->message());
    return guest;
}

net::ConnectionEnd HostedGame::ending_of(const Guest& guest) {
    REQUIRE(until([&] { return guest.connection.ending().has_value(); }));
    return *guest.connection.ending();
}

void HostedGame::crash(const Guest& guest) {
    guests_.remove_if([&](const Guest& other) { return &other == &guest; });
}

void HostedGame::poll_guests() {
    for (Guest& guest : guests_) {
        guest.poll(now());
    }
}

void HostedGame::act(Guest& guest, world::Input input) {
    input.view_tick = guest.state().tick;
    guest.play({input});
    REQUIRE(until([&] { return guest.caught_up() && guest.me() != nullptr; }));
}

void HostedGame::walk(Guest& guest, Vec2 to) {
    for (int steps = 0; !within(guest.me()->motion.at, to, 100); ++steps) {
        REQUIRE(steps < 300);
        world::Input input;
        walk_toward(input, to - guest.me()->motion.at, guest.catalogue().player.speed);
        act(guest, input);
    }
}

void HostedGame::strike(Guest& guest, Vec2 target, const std::function<bool()>& done) {
    walk(guest, {target.x, islet_home.y});
    walk(guest, target + with_length(guest.me()->motion.at - target, one_u));
    for (int swings = 0; !done(); ++swings) {
        REQUIRE(swings < 300);
        act(guest, {.aim = angle_of(target - guest.me()->motion.at), .strike = true});
    }
    walk(guest, {target.x, islet_home.y});
}

void HostedGame::harvest(Guest& guest) {
    strike(guest, islet_near_node, [&] { return guest.me()->haul > 0; });
}

SteppedGame::SteppedGame(std::size_t max_players, std::string_view scenario_text) {
    host::Settings settings{.data = islet_data(), .max_players = max_players, .upload = no_upload_limits};
    if (scenario_text.empty()) {
        settings.land = "islet";
    } else {
        settings.scenario = dir_ / "scenario.json";
        write_file(settings.scenario, scenario_text);
    }
    open(std::move(settings));
}

SteppedGame::SteppedGame(host::Settings settings) {
    open(std::move(settings));
}

void SteppedGame::restart() {
    host::Settings settings = host_->settings();
    crash_all();
    host_.reset();
    open(std::move(settings));
}

void SteppedGame::open(host::Settings settings) {
    settings.bind = {{127, 0, 0, 1}, 0};
    settings.state_dir = dir_.path();
    settings.seed = 1;
    auto opened = host::Host::open(settings);
    REQUIRE_MESSAGE(opened, opened.error().message);
    host_ = std::move(*opened);
    invite = host_->addresses().invite.text();
}

void SteppedGame::run(Ticks ticks) {
    for (Ticks done; done < ticks; done += one_tick) {
        now_ += host::Pacer::period;
        host_->tick(now_);
        // This clock would run far ahead of any disk.
        if (const host::Storage::Status disk = host_->storage().status();
            !disk.all_saved && disk.problem.empty()) {
            host_->storage().flush().wait();
        }
        poll_guests();
    }
}

bool SteppedGame::until(const std::function<bool()>& condition) {
    for (Ticks waited; !condition(); waited += one_tick) {
        if (waited > one_second * 100) {
            return false;
        }
        run(one_tick);
    }
    return true;
}

LiveGame::LiveGame(std::vector<std::string> options, std::vector<std::string> launcher)
    : server(std::move(options), std::move(launcher)) {
    invite = server.invite();
}

bool LiveGame::until(const std::function<bool()>& condition) {
    return eventually([&] {
        poll_guests();
        return condition();
    });
}

Finished LiveGame::admin(const std::vector<std::string>& words) {
    Process caller(server.admin_command(words));
    REQUIRE(until([&] { return !caller.running(); }));
    return {caller.wait(), caller.out(), caller.err()};
}

} // namespace skerry::test
