#include "tests/soak/soak_game.hpp"

#include "server/sim/report.hpp"
#include "tests/soak/soak.hpp"

namespace skerry::soak {
namespace {

constexpr std::size_t seat_count = 4;
/// No page is on its way for longer.
constexpr Ticks state_kept = one_second + one_tick;

template <typename T, typename E>
T value_of(Result<T, E> result) {
    expect(static_cast<bool>(result), result ? "" : result.error().message);
    return std::move(*result);
}

host::Settings with_seats(host::Settings settings) {
    settings.max_players = seat_count;
    return settings;
}

} // namespace

SoakGame::SoakGame(const host::Settings& settings, std::uint64_t seed)
    : loaded_(value_of(host::load_content(settings, host::read_content_files(settings)))), random_{seed},
      storage_(value_of(host::StateDir::open(settings.state_dir)),
               value_of(host::AccessFiles::open(settings.state_dir)),
               value_of(host::SavedWorld::open(settings.state_dir, seed, {}))),
      game_(loaded_, with_seats(settings), &storage_, *this) {
    for (std::uint8_t number = 0; Friend & who : friends_) {
        who.identity.fill(++number);
    }
}

void SoakGame::send(net::PeerId peer, net::Channel channel, ByteView message) {
    if (const auto client = clients_.find(peer); client != clients_.end()) {
        client->second.to_client(now_, {channel, {message.begin(), message.end()}});
    }
}

void SoakGame::refuse(net::PeerId peer, const net::ConnectionEnd& refusal) {
    expect(refusal.reason == net::EndReason::replaced, "an honest client was refused: " + refusal.message());
    ++server_counts.replaced;
    clients_.erase(peer);
}

void SoakGame::tick() {
    now_ += one_tick;
    for (Friend& who : friends_) {
        if (now_ >= who.next_move) {
            move(who);
        }
    }
    const core::Time time{std::chrono::duration_cast<Clock::duration>(link::Time{now_.seconds()})};
    for (auto& [peer, client] : clients_) {
        client.tick(now_, states_, client_counts);
        for (const net::Message& message : client.from_client(now_)) {
            game_.receive(peer, message.bytes, time);
        }
    }
    act_as_admin();
    const std::uint32_t cycle = game_.state().docking.cycle;
    game_.tick();
    // Wait for the save, so that what the clients see depends on the seed and not on the disk's speed.
    if (!storage_.status().all_saved) {
        value_of(Result(storage_.flush().get()));
    }
    server_counts.dockings += game_.state().docking.cycle - cycle;
    server_counts.seated += game_.party().seats().all_free() ? Ticks{} : one_tick;
    check_world();
}

void SoakGame::move(Friend& who) {
    who.next_move = now_ + random_.in(Range{one_second * 8, one_second * 50});
    const auto client = clients_.find(who.peer);
    const std::int32_t roll = random_.below(4);
    if (client == clients_.end() || roll == 0) {
        connect(who);
    } else if (roll == 1) {
        ++server_counts.outages;
        client->second.cut_off_until(now_ + random_.in(Range{one_tick, one_second * 7}));
    } else if (roll == 2) {
        ++server_counts.quits;
        clients_.erase(client);
        game_.quit(who.peer);
    } else {
        // The friend returns at once, or while the seat is held, or too late.
        ++server_counts.crashes;
        clients_.erase(client);
        game_.lose(who.peer);
        who.next_move = now_ + random_.in(Range{one_tick, one_second * (random_.coin() ? 6 : 80)});
    }
}

void SoakGame::connect(Friend& who) {
    who.peer = net::PeerId{++peers_so_far_};
    clients_.try_emplace(who.peer, random_);
    if (const std::optional<net::ConnectionEnd> refusal = game_.admit(who.peer, who.identity, "Friend")) {
        expect(refusal->reason == net::EndReason::full, refusal->message());
        ++server_counts.turned_away;
        clients_.erase(who.peer);
    } else {
        ++server_counts.joins;
    }
}

void SoakGame::act_as_admin() {
    const std::vector<replica::Player>& players = game_.state().players;
    if (now_.count % (one_second * 100).count == 0) {
        ++server_counts.reloads;
        game_.reload(loaded_);
    } else if (now_.count % (one_second * 170).count == 0) {
        game_.order(sim::Depart{});
    } else if (!players.empty() && random_.below(300) == 0) {
        const auto enemy = static_cast<world::Archetype>(random_.below(std::ssize(loaded_.content->enemies)));
        const Vec2 near = players[random_.below(std::ssize(players))].motion.at;
        game_.order(sim::Spawn{enemy, near + along(random_.angle(), 5 * one_u)});
    }
}

void SoakGame::check_world() {
    const std::string broken = sim::broken_invariant(game_.world());
    expect(broken.empty(), broken);
    const replica::State& state = game_.state();
    expect(state.players.size() <= seat_count, "there are more characters than seats");
    states_[state.tick] = state;
    states_.erase(states_.begin(), states_.lower_bound(state.tick - state_kept));
}

void SoakGame::clear() {
    for (Friend& who : friends_) {
        if (clients_.erase(who.peer) > 0) {
            ++server_counts.crashes;
            game_.lose(who.peer);
        }
        who.next_move = now_ + random_.in(Range{one_tick, one_second * 5});
    }
}

void SoakGame::finish() {
    game_.finish_recording();
    value_of(storage_.finish());
    expect(storage_.status().bank == sim::report(game_.world()).bank, "some progress is not in the save");
}

} // namespace skerry::soak
