#include "tests/soak/table.hpp"

#include "server/sim/report.hpp"
#include "tests/soak/expect.hpp"

namespace skerry::soak {
namespace {

constexpr std::size_t seat_count = 4;
/// No page is on its way for longer.
constexpr Ticks truth_kept = one_second + one_tick;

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

Table::Table(const host::Settings& settings, std::uint64_t seed)
    : stage_(value_of(host::load_stage(settings, host::read_stage_files(settings)))), random_{seed},
      storage_(value_of(host::StateDir::open(settings.state_dir)),
               value_of(host::AccessFiles::open(settings.state_dir)),
               value_of(host::SavedWorld::open(settings.state_dir, seed, {}))),
      game_(stage_, with_seats(settings), &storage_, *this) {
    for (std::uint8_t number = 0; Friend & who : friends_) {
        who.identity.fill(++number);
    }
}

void Table::send(net::PeerId peer, net::Channel channel, net::ByteView message) {
    if (const auto visit = visits_.find(peer); visit != visits_.end()) {
        visit->second.to_client(now_, {channel, {message.begin(), message.end()}});
    }
}

void Table::refuse(net::PeerId peer, const net::Ending& refusal) {
    expect(refusal.reason == net::EndReason::replaced, "an honest client was refused: " + refusal.message());
    ++doings.replaced;
    visits_.erase(peer);
}

void Table::tick() {
    now_ += one_tick;
    for (Friend& who : friends_) {
        if (now_ >= who.next_move) {
            move(who);
        }
    }
    const net::Time time{std::chrono::duration_cast<net::Clock::duration>(link::Time{now_.seconds()})};
    for (auto& [peer, visit] : visits_) {
        visit.tick(now_, truths_, experience);
        for (const net::Message& message : visit.from_client(now_)) {
            game_.receive(peer, message.bytes, time);
        }
    }
    meddle();
    const std::uint32_t cycle = game_.state().docking.cycle;
    game_.tick();
    // When the disk answers would otherwise decide what the clients see, and the seed would not.
    if (!storage_.status().all_saved) {
        value_of(Result(storage_.flush().get()));
    }
    doings.dockings += game_.state().docking.cycle - cycle;
    doings.seated += game_.party().seats().all_free() ? Ticks{} : one_tick;
    check_world();
}

void Table::move(Friend& who) {
    who.next_move = now_ + random_.in(Range{one_second * 8, one_second * 50});
    const auto visit = visits_.find(who.peer);
    const std::int32_t whim = random_.below(4);
    if (visit == visits_.end() || whim == 0) {
        connect(who);
    } else if (whim == 1) {
        ++doings.outages;
        visit->second.cut_off_until(now_ + random_.in(Range{one_tick, one_second * 7}));
    } else if (whim == 2) {
        ++doings.quits;
        visits_.erase(visit);
        game_.quit(who.peer);
    } else {
        // It is back at once, or while its seat is held, or too late.
        ++doings.crashes;
        visits_.erase(visit);
        game_.lose(who.peer);
        who.next_move = now_ + random_.in(Range{one_tick, one_second * (random_.coin() ? 6 : 80)});
    }
}

void Table::connect(Friend& who) {
    who.peer = net::PeerId{++peers_so_far_};
    visits_.try_emplace(who.peer, random_);
    if (const std::optional<net::Ending> refusal = game_.admit(who.peer, who.identity, "Friend")) {
        expect(refusal->reason == net::EndReason::full, refusal->message());
        ++doings.turned_away;
        visits_.erase(who.peer);
    } else {
        ++doings.joins;
    }
}

void Table::meddle() {
    const std::vector<replica::Player>& players = game_.state().players;
    if (now_.count % (one_second * 100).count == 0) {
        ++doings.reloads;
        game_.reload(stage_);
    } else if (now_.count % (one_second * 170).count == 0) {
        game_.order(sim::Depart{});
    } else if (!players.empty() && random_.below(300) == 0) {
        const auto enemy = static_cast<world::Archetype>(random_.below(std::ssize(stage_.content->enemies)));
        const Vec2 near = players[random_.below(std::ssize(players))].motion.at;
        game_.order(sim::Spawn{enemy, near + along(random_.angle(), 5 * one_u)});
    }
}

void Table::check_world() {
    const std::string broken = sim::broken_invariant(game_.world());
    expect(broken.empty(), broken);
    const replica::State& state = game_.state();
    expect(state.players.size() <= seat_count, "there are more characters than seats");
    truths_[state.tick] = state;
    truths_.erase(truths_.begin(), truths_.lower_bound(state.tick - truth_kept));
}

void Table::clear() {
    for (Friend& who : friends_) {
        if (visits_.erase(who.peer) > 0) {
            ++doings.crashes;
            game_.lose(who.peer);
        }
        who.next_move = now_ + random_.in(Range{one_tick, one_second * 5});
    }
}

void Table::finish() {
    game_.finish_recording();
    value_of(storage_.finish());
    expect(storage_.status().bank == sim::report(game_.world()).bank, "some progress is not in the save");
}

} // namespace skerry::soak
