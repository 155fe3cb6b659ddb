#include "tests/horde/bottleneck.hpp"

#include "tests/replica/agreement.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

constexpr Time tick_time{1.0 / core::ticks_per_second};
/// The seal, ENet, UDP, IP and Ethernet.
constexpr std::size_t header_bytes = 74;
constexpr Ticks truths_kept = one_second * 4;

std::vector<net::Message> take_arrived(std::multimap<Time, net::Message>& wire, Time now) {
    std::vector<net::Message> arrived;
    while (!wire.empty() && wire.begin()->first <= now) {
        arrived.push_back(std::move(wire.extract(wire.begin()).mapped()));
    }
    return arrived;
}

} // namespace

Bottleneck::Bottleneck(bench::SceneKind kind, int enemies, LinkModel first_path, std::uint64_t seed)
    : path(first_path), scene_(RecordedScene::of(kind, enemies)), random_{seed} {
    send(net::Channel::reliable, encode(replica::Welcome{}));
    begin_epoch();
}

void Bottleneck::begin_epoch() {
    world::Catalogue catalogue = scene_.catalogue();
    catalogue.epoch = ++epoch_;
    history_.begin(catalogue);
    for (Bytes& piece : replica::compressed_catalogue_messages(catalogue)) {
        congestion_.add_reliable(piece.size());
        send(net::Channel::reliable, std::move(piece));
    }
}

Time Bottleneck::crossing() {
    return path.delay + path.jitter * ((random_.below(2001) - 1000) / 1000.0);
}

void Bottleneck::send(net::Channel channel, Bytes message) {
    const double megabits = static_cast<double>(message.size() + header_bytes) * 8e-6;
    const bool reliable = channel == net::Channel::reliable;
    free_at_ = std::max(free_at_, now_);
    span_.megabits += megabits;
    if (!reliable && free_at_ - now_ > path.buffer) {
        span_.overflowed += megabits;
        return;
    }
    free_at_ += Time{megabits / path.megabits};
    if (reliable) {
        last_reliable_ = std::max(last_reliable_, free_at_ + crossing());
        down_.emplace(last_reliable_, net::Message{channel, std::move(message)});
    } else if (!path.cut && !random_.chance(path.loss)) {
        down_.emplace(free_at_ + crossing(), net::Message{channel, std::move(message)});
    }
}

void Bottleneck::serve() {
    for (const net::Message& message : take_arrived(up_, now_)) {
        auto inputs = std::get<replica::Inputs>(*replica::decode_client_message(message.bytes));
        applied_input_ = std::max(applied_input_, inputs.first_sequence +
                                                      static_cast<std::uint32_t>(inputs.inputs.size()) - 1);
        inputs.takes_updates = takes_updates;
        sender_.acknowledge(inputs);
        congestion_.take(inputs.receipt.value_or(replica::Receipt{}));
    }
    const auto& [state, events] = scene_.tick(ticks_served_++);
    // A block that summons have just opened cannot have waited since before it existed.
    slots_heard_.resize(std::size_t{replica::block_count_of(state)} * replica::slots_per_block, state_.tick);
    state_ = state;
    state_.epoch = epoch_;
    history_.record(state_);
    truths_[state_.tick] = state_;
    truths_.erase(state_.tick - truths_kept);

    const Time wait = std::max(free_at_ - now_, Time{});
    span_.mean_wait += wait;
    span_.longest_wait = std::max(span_.longest_wait, wait);
    std::vector<Bytes> pages = sender_.pages(history_, events, applied_input_, congestion_.begin_tick());
    congestion_.end_tick(pages, sender_.held_back());
    span_.held_back += sender_.held_back() ? 1 : 0;
    for (Bytes& page : pages) {
        send(net::Channel::unsequenced, std::move(page));
    }
}

void Bottleneck::check(const Bytes& message) {
    const Result<replica::ServerMessage> decoded = checker_.decode(message);
    REQUIRE(decoded);
    const auto* const page = std::get_if<replica::Page>(&*decoded);
    if (page == nullptr || !truths_.contains(page->tick)) {
        return;
    }
    const replica::State& truth = truths_.at(page->tick);
    REQUIRE(replica::test::agrees(*page, truth));
    const auto hear = [&](Ticks& heard) { heard = std::max(heard, page->tick); };
    hear(newest_heard_);
    if (page->players && page->players->holds(0)) {
        hear(own_heard_);
    }
    for (const replica::Span<replica::Enemy>& block : page->blocks) {
        for (std::uint32_t slot = block.first; slot <= block.last && slot < slots_heard_.size(); ++slot) {
            hear(slots_heard_[slot]);
        }
    }
    for (const replica::EnemyUpdate& update : page->updates) {
        if (update.enemy.slot < slots_heard_.size()) {
            hear(slots_heard_[update.enemy.slot]);
        }
    }
    span_.thinned += page->thinned ? 1 : 0;
    // Telegraphs count as heard only if none that is about to hit the player was left out.
    const auto is_missed = [&](const replica::Telegraph& telegraph) {
        return page->telegraphs->holds(telegraph.id) &&
               covers(telegraph.shape, truth.players[0].motion.at, 0) &&
               std::ranges::count(page->telegraphs->items, telegraph) == 0;
    };
    if (page->telegraphs && std::ranges::none_of(truth.telegraphs, is_missed)) {
        hear(telegraphs_heard_);
    }
}

void Bottleneck::frame() {
    const std::vector<net::Message> arrived = take_arrived(down_, now_);
    for (const net::Message& message : arrived) {
        check(message.bytes);
    }
    for (net::Message& message : session_.update(now_, {}, arrived, view)) {
        if (acknowledges && !path.cut && !random_.chance(path.loss)) {
            up_.emplace(now_ + crossing(), std::move(message));
        }
    }
    REQUIRE(view.net_stats.bad_messages == 0);
}

void Bottleneck::measure_ages() {
    const auto age = [&](Ticks heard) { return (newest_heard_ - heard).count; };
    span_.own_age = std::max(span_.own_age, age(own_heard_));
    span_.telegraph_age = std::max(span_.telegraph_age, age(telegraphs_heard_));
    span_.slot_age = std::max(span_.slot_age, age(std::ranges::min(slots_heard_)));
    const Vec2 eye = state_.players[0].motion.at;
    for (const replica::Enemy& enemy : state_.enemies) {
        if (within(enemy.transform.position(), eye, 3 * one_u)) {
            span_.near_age += age(slots_heard_[enemy.slot]);
            ++near_count_;
        }
    }
}

void Bottleneck::tick() {
    serve();
    for (int half = 0; half < 2; ++half) {
        now_ += tick_time / 2;
        frame();
    }
    measure_ages();
}

Measurements Bottleneck::run(Ticks length) {
    span_ = {};
    near_count_ = 0;
    for (Ticks t; t < length; t += one_tick) {
        tick();
    }
    Measurements span = span_;
    span.overflowed /= span.megabits;
    span.megabits /= length.seconds();
    span.mean_wait /= length.count;
    span.near_age /= std::max(near_count_, 1.0);
    return span;
}

Time Bottleneck::fill(Ticks limit) {
    const Time began = now_;
    const auto full = [&] {
        return view.catalogue && view.catalogue->epoch == epoch_ &&
               view.enemies.size() >= state_.enemies.size();
    };
    for (Ticks t; t < limit && !full(); t += one_tick) {
        tick();
    }
    return now_ - began;
}

} // namespace skerry::test
