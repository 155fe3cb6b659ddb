#include "shared/core/random.hpp"
#include "tests/replica/decoding.hpp"

#include <algorithm>
#include <map>

namespace skerry::replica::test {
namespace {

/// The sample with every list at the given length, and every item at its largest.
State crowded(std::uint32_t enemies, std::uint32_t others) {
    const State one = sample::state();
    State state{.epoch = one.epoch, .tick = one.tick, .docking = one.docking};
    state.docking.last_shares->resize(core::max_seats);
    for (std::uint32_t slot = 0; slot < enemies; ++slot) {
        state.enemies.push_back(one.enemies[0]);
        state.enemies.back().slot = slot;
        state.enemies.back().net.actor_id = ActorId{slot + 100U};
    }
    for (std::uint32_t i = 0; i < others; ++i) {
        if (i < core::max_seats) {
            state.players.push_back(one.players[0]);
            state.players.back().seat = static_cast<Seat>(i);
            state.players.back().technique_cooldowns.fill({9});
        }
        state.telegraphs.emplace_back(one.telegraphs[0]).id = 3 * i;
        state.projectiles.emplace_back(one.projectiles[0]).id = 2 * i + 1;
        state.drops.emplace_back(one.drops[0]).id = UINT32_MAX - others + 1 + i;
        state.prop_hits_left.push_back(static_cast<std::uint8_t>(i));
        state.rooms.push_back(static_cast<RoomState>(i % 3));
    }
    return state;
}

SnapshotReceiver receiver_with_room_for(const State& state) {
    world::Catalogue catalogue = sample::catalogue();
    catalogue.props.resize(state.prop_hits_left.size());
    catalogue.rooms.resize(state.rooms.size());
    return receiver_for(catalogue);
}

std::vector<Page> paged(SnapshotSender& sender, const State& state,
                        const std::vector<world::Event>& events = {}) {
    std::vector<Page> pages;
    for (const Bytes& bytes : sender.pages(state, events, UINT32_MAX)) {
        REQUIRE(bytes.size() <= net::max_unsequenced_message);
        pages.push_back(from_server<Page>(bytes));
    }
    return pages;
}

std::vector<Page> paged(const State& state) {
    SnapshotSender sender(Seat{2});
    return paged(sender, state);
}

void deliver(SnapshotReceiver& receiver, const std::vector<Page>& pages) {
    for (const Page& page : pages) {
        REQUIRE(error_of(receiver.receive(page)) == "");
        receiver.advance_to(page.tick);
    }
}

/// Keeps each item by chance, now and then none at all, and adds new ones at the end.
template <typename Item>
void churn(std::vector<Item>& items, Item model, std::uint32_t& next_id, Random& random) {
    const bool all_go = random.below(15) == 0;
    std::erase_if(items, [&](const Item& /*item*/) { return all_go || random.below(8) == 0; });
    for (int added = random.below(8); added > 0; --added) {
        model.id = next_id++;
        items.push_back(model);
    }
}

/// Enemies come and go in runs of slots, which empties whole blocks and moves the end of the range.
void churn(std::vector<Enemy>& enemies, std::uint32_t& next_id, Random& random) {
    const std::int32_t first = random.below(200);
    const std::int32_t end = first + random.below(120);
    std::erase_if(enemies, [&](const Enemy& enemy) {
        return Range<std::int32_t>{first, end - 1}.holds(static_cast<std::int32_t>(enemy.slot));
    });
    const bool refill = random.coin();
    for (std::int32_t slot = first; refill && slot < end; slot += 1 + random.below(2)) {
        enemies.push_back({static_cast<std::uint16_t>(slot), {}, {.actor_id = ActorId{next_id++}}});
    }
    std::ranges::sort(enemies, {}, &Enemy::slot);
    for (Enemy& enemy : enemies) {
        enemy.transform.x = static_cast<std::uint16_t>(random.below(65536));
    }
}

template <typename Item>
using ByKey = std::map<std::uint32_t, Item>;

/// What the receiver should hold of one list, worked out from the server's states and not from the pages'
/// contents: each key as it was on the newest tick that spoke of it.
template <typename Item>
void learn(ByKey<Item>& known, const std::vector<Item>& truth, std::uint32_t first, std::uint32_t last) {
    known.erase(known.lower_bound(first), known.upper_bound(last));
    for (const Item& item : truth) {
        if (first <= key_of(item) && key_of(item) <= last) {
            known.emplace(key_of(item), item);
        }
    }
}

template <typename Item>
bool same(const ByKey<Item>& known, const std::vector<Item>& held) {
    return std::ranges::equal(known, held, {}, &ByKey<Item>::value_type::second);
}

/// A changing world sent over a network that loses, repeats and reorders.
class LossyStream {
public:
    explicit LossyStream(std::uint64_t seed) : random_{seed} {}

    void tick() {
        state_.tick += one_tick;
        churn(state_.enemies, next_id_, random_);
        churn(state_.telegraphs, sample::state().telegraphs[0], next_id_, random_);
        history_[state_.tick] = state_;
        for (const Page& page : paged(state_)) {
            for (int copies = 0; copies < 2; ++copies) {
                if (random_.below(100) < (copies == 0 ? 70 : 25)) {
                    in_flight_.emplace(state_.tick + Ticks{random_.below(6)}, page);
                }
            }
        }
        while (!in_flight_.empty() && in_flight_.begin()->first <= state_.tick) {
            REQUIRE(receiver_.receive(in_flight_.extract(in_flight_.begin()).mapped()));
        }
        for (const Page& page : receiver_.advance_to(state_.tick - Ticks{3})) {
            note(page);
        }
        REQUIRE(same(enemies_, receiver_.state().enemies));
        REQUIRE(same(telegraphs_, receiver_.state().telegraphs));
    }

    /// One whole tick arrives, and then all the stragglers.
    void calm() {
        state_.tick += one_tick;
        deliver(receiver_, paged(state_));
        for (const auto& [due, page] : in_flight_) {
            deliver(receiver_, {page});
        }
        CHECK(receiver_.state() == state_);
    }

private:
    void note(const Page& page) {
        REQUIRE(page.tick >= newest_);
        newest_ = page.tick;
        const State& truth = history_.at(page.tick);
        learn(enemies_, truth.enemies, page.block_count * slots_per_block, UINT32_MAX);
        for (const Span<Enemy>& block : page.blocks) {
            learn(enemies_, truth.enemies, block.first, block.last);
        }
        if (page.telegraphs) {
            learn(telegraphs_, truth.telegraphs, page.telegraphs->first, page.telegraphs->last);
        }
    }

    Random random_;
    State state_ = sample::state();
    std::uint32_t next_id_ = 100;
    std::map<Ticks, State> history_;
    std::multimap<Ticks, Page> in_flight_;
    SnapshotReceiver receiver_ = receiver_for();
    Ticks newest_;
    ByKey<Enemy> enemies_;
    ByKey<Telegraph> telegraphs_;
};

TEST_CASE("the largest world is rebuilt exactly from pages that each fit a datagram, in any order") {
    State state = crowded(32'768, 3000);
    for (std::size_t i = state.enemies.size() - 100; i < state.enemies.size(); ++i) {
        state.enemies[i].slot += max_slots - 32'768;
    }
    std::vector<Page> pages = paged(state);
    std::ranges::reverse(pages);
    SnapshotReceiver receiver = receiver_with_room_for(state);
    deliver(receiver, pages);
    CHECK(receiver.state() == state);
}

TEST_CASE("a page fits a datagram wherever a list happens to end") {
    for (std::uint16_t count = 0; count < 70; ++count) {
        const State state = crowded(count, count);
        SnapshotSender sender(Seat{2});
        SnapshotReceiver receiver = receiver_with_room_for(state);
        deliver(receiver, paged(sender, state, std::vector(count, sample::event())));
        CHECK(receiver.state() == state);
        CHECK(receiver.take_events().size() == count);
    }
}

TEST_CASE("a lost page delays only what is on it") {
    State state = crowded(320, 0);
    SnapshotReceiver receiver = receiver_with_room_for(state);
    deliver(receiver, paged(state));
    state.tick += one_tick;
    for (Enemy& enemy : state.enemies) {
        ++enemy.transform.x;
    }
    std::vector<Page> pages = paged(state);
    const Span<Enemy> lost = pages[4].blocks.at(0);
    pages.erase(pages.begin() + 4);
    deliver(receiver, pages);
    for (const Enemy& enemy : receiver.state().enemies) {
        CHECK((enemy == state.enemies[enemy.slot]) != lost.holds(enemy.slot));
    }
}

TEST_CASE("any one page of a tick removes the enemies beyond a shrunken range") {
    State state = crowded(320, 0);
    const std::vector<Page> before = paged(state);
    state.tick += one_tick;
    state.enemies.resize(96);
    for (const Page& page : paged(state)) {
        SnapshotReceiver receiver = receiver_with_room_for(state);
        deliver(receiver, before);
        deliver(receiver, {page});
        deliver(receiver, before);
        CHECK(receiver.state().enemies == state.enemies);
    }
}

TEST_CASE("under any loss, duplication and reordering each part is as the newest tick that spoke of it") {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        LossyStream stream(seed);
        for (int tick = 0; tick < 100; ++tick) {
            stream.tick();
        }
        stream.calm();
    }
}

TEST_CASE("a page of another epoch is ignored") {
    State state = sample::state();
    ++state.epoch;
    SnapshotReceiver receiver = receiver_for();
    CHECK_FALSE(*receiver.receive(paged(state).front()));
    CHECK(receiver.waiting().empty());
}

TEST_CASE("an event survives two lost ticks, and is given once however often it arrives") {
    for (int lost = 0; lost <= 2; ++lost) {
        State state = sample::state();
        SnapshotSender sender(Seat{2});
        SnapshotReceiver receiver = receiver_for();
        for (int tick = 0; tick < 6; ++tick, state.tick += one_tick) {
            const std::vector<Page> pages =
                paged(sender, state, std::vector(tick == 0 ? 2 : 0, sample::event()));
            if (tick >= lost) {
                deliver(receiver, pages);
                deliver(receiver, pages);
            }
        }
        CHECK(receiver.take_events() == std::vector(2, sample::event()));
    }
}

TEST_CASE("in a flood of events a client is still sent its own") {
    std::vector<world::Event> events(5000, {.type = world::EventType::aggro, .source = ActorId{50}});
    events.push_back(sample::event());
    SnapshotSender sender(Seat{2});
    SnapshotReceiver receiver = receiver_for();
    deliver(receiver, paged(sender, sample::state(), events));
    const std::vector<world::Event> heard = receiver.take_events();
    CHECK(heard.size() == max_events_per_tick);
    CHECK(heard.back() == sample::event());
}

TEST_CASE("an event is not repeated into the next epoch") {
    State state = sample::state();
    SnapshotSender sender(Seat{2});
    CHECK(paged(sender, state, {sample::event()}).front().events.size() == 1);
    state.tick += one_tick;
    ++state.epoch;
    CHECK(paged(sender, state).front().events.empty());
}

} // namespace
} // namespace skerry::replica::test
