#include "tests/link/virtual_game.hpp"

#include "tests/replica/samples.hpp"

#include <cmath>

namespace skerry::link::test {
namespace {

std::vector<net::Message> take_due(std::multimap<Time, net::Message>& wire, Time now) {
    std::vector<net::Message> due;
    while (!wire.empty() && wire.begin()->first <= now) {
        due.push_back(std::move(wire.extract(wire.begin()).mapped()));
    }
    return due;
}

} // namespace

VirtualGame::VirtualGame(LinkConditions initial, std::uint16_t enemies)
    : conditions(initial), catalogue(replica::sample::catalogue()) {
    catalogue.player = {};
    state = {.epoch = catalogue.epoch,
             .tick = {500},
             .players = {{.actor_id = ActorId{1}, .motion = {.at = {20000, 20000}}, .hp = 100}},
             .prop_hits_left = {1, 3},
             .rooms = {replica::RoomState::waiting}};
    for (std::uint16_t slot = 0; slot < enemies; ++slot) {
        state.enemies.push_back({.slot = slot, .net = {.actor_id = ActorId{slot + 10U}}});
    }
    send(encode(replica::Welcome{}));
    send_catalogue();
}

Vec2 VirtualGame::enemy_at(double tick) {
    constexpr double radius = 4 * one_u;
    const double turn = tick * enemy_stride / radius;
    return {static_cast<Length>(30000 + radius * std::cos(turn)),
            static_cast<Length>(8000 + radius * std::sin(turn))};
}

void VirtualGame::send(Bytes message, Time extra_delay) {
    down_.emplace(now_ + conditions.delay + extra_delay,
                  net::Message{net::Channel::reliable, std::move(message)});
}

void VirtualGame::send_catalogue(Time extra_delay) {
    history_.begin(catalogue);
    for (Bytes& message : replica::catalogue_messages(catalogue)) {
        send(std::move(message), extra_delay);
    }
}

void VirtualGame::post(std::multimap<Time, net::Message>& wire, Time sent, net::Message message) {
    const double swing = (random_.below(2001) - 1000) / 1000.0;
    if (!random_.chance(conditions.loss)) {
        wire.emplace(sent + conditions.delay + conditions.jitter * swing, std::move(message));
    }
}

void VirtualGame::tick() {
    for (const net::Message& message : take_due(up_, next_tick_)) {
        const auto inputs = std::get<replica::Inputs>(*replica::decode_client_message(message.bytes));
        queue_.receive(inputs);
        sender_.acknowledge(inputs.acknowledgements);
    }
    std::vector<sim::SeatInput> due;
    queue_.release(Seat{0}, due);
    for (const auto& [seat, input] : due) {
        applied.push_back(input);
        replica::Player& player = state.players.front();
        walk(player.motion, input, player.ability, equipped.value_or(catalogue.player), catalogue.map, {});
    }

    state.tick += one_tick;
    for (replica::Enemy& enemy : state.enemies) {
        enemy.transform = replica::EnemyTransform::quantise(enemy_at(state.tick.count), 0, {});
    }
    history_.record(state);
    for (Bytes& page : sender_.pages(history_, std::exchange(events, {}), queue_.last_applied())) {
        post(down_, next_tick_, {net::Channel::unsequenced, std::move(page)});
    }
}

void VirtualGame::frame(const world::Input& controls) {
    now_ += frame_time;
    for (; next_tick_ <= now_; next_tick_ += Time{1.0 / core::ticks_per_second / server_pace}) {
        tick();
    }
    const std::vector<net::Message> arrived = take_due(down_, now_);
    for (const net::Message& message : on_arrival ? std::span(arrived) : std::span<const net::Message>()) {
        on_arrival(now_, message);
    }
    for (net::Message& message : session_.update(now_, controls, arrived, view)) {
        post(up_, now_, std::move(message));
    }
}

void VirtualGame::run(Time span, const world::Input& controls, const std::function<void()>& after_each) {
    for (const Time end = now_ + span; now_ < end;) {
        frame(controls);
        if (after_each) {
            after_each();
        }
    }
}

} // namespace skerry::link::test
