#include "server/record/state_pool.hpp"
#include "shared/capture/ticks/changes.hpp"
#include "shared/core/random.hpp"
#include "shared/replica/snapshot/sender.hpp"
#include "tests/capture/capture_tools.hpp"
#include "tests/capture/crowd.hpp"

namespace skerry::test {
namespace {

using capture::RecordKind;
using capture::ticks::put_number;

capture::StateTracker crowd_tracker() {
    capture::StateTracker tracker;
    for (const Bytes& piece : replica::catalogue_messages(crowd_catalogue())) {
        must(tracker.receive(piece));
    }
    return tracker;
}

capture::TickRecord encoded(capture::TickEncoder& encoder, const CrowdTick& tick) {
    return encoder.encode(tick.state, tick.state.docking, tick.events, crowd_catalogue());
}

Bytes key_tick(const CrowdTick& tick) {
    capture::TickEncoder encoder;
    return encoded(encoder, tick).bytes;
}

std::string fault_in_tick(const Bytes& record) {
    const Result<replica::ServerMessage> page = crowd_tracker().receive(RecordKind::tick, record);
    return page ? "" : page.error().message;
}

/// Gives a tick of the crowd with only a dozen enemies, so that none of its sections is compressed.
CrowdTick thinned(CrowdTick tick) {
    tick.state.enemies.resize(12);
    return tick;
}

/// Makes a key tick from its sections after the land, which has no props or rooms.
Bytes key_tick_of(std::vector<Bytes> sections) {
    sections.insert(sections.begin(), Bytes(7));
    sections.resize(16);
    Bytes record{0, 1, 0};
    for (capture::ticks::SectionWriter writer; const Bytes& section : sections) {
        writer.add(record, section);
    }
    return record;
}

template <typename Item>
void check_every_column() {
    std::size_t columns = 0;
    const Item expected;
    capture::ticks::for_each_column([&](auto /*number*/) { ++columns; }, expected);
    for (std::size_t changed = 0; changed < columns; ++changed) {
        for (const std::uint32_t value : {0U, 1U, 0x8000U, 0x8000'0000U, UINT32_MAX}) {
            Item actual;
            std::size_t column = 0;
            const auto change = [&]<typename Number>(Number& number) {
                number = column++ == changed ? static_cast<Number>(value) : number;
            };
            capture::ticks::for_each_column(change, actual);
            Bytes bytes;
            capture::ticks::write_changes(bytes, actual, expected);
            capture::ticks::Numbers numbers(bytes);
            Item read;
            capture::ticks::read_changes(numbers, read);
            REQUIRE((read == actual && numbers.at_end() && !numbers.broken()));
        }
    }
}

} // namespace

TEST_CASE(
    "a tick record gives the same state and events as the tick's plain pages, in a fraction of the bytes") {
    capture::StateTracker by_pages = crowd_tracker();
    capture::StateTracker by_ticks = crowd_tracker();
    capture::TickEncoder encoder;
    for (CrowdTick& tick : crowd_ticks()) {
        // The plain pages of thousands of empty blocks would only flatter the comparison.
        std::erase_if(tick.state.enemies, [](const replica::Enemy& enemy) { return enemy.slot > 1000; });
        std::vector<replica::NumberedEvent> events;
        std::size_t plain_bytes = 0;
        for (const Bytes& bytes : replica::SnapshotSender(Seat{}).pages(tick.state, tick.events, 0)) {
            std::ranges::copy(std::get<replica::Page>(must(by_pages.receive(bytes))).events,
                              std::back_inserter(events));
            plain_bytes += bytes.size();
        }
        const capture::TickRecord record = encoded(encoder, tick);
        CHECK((std::get<replica::Page>(must(by_ticks.receive(RecordKind::tick, record.bytes))).events ==
               events));
        CHECK((*by_ticks.state() == *by_pages.state()));
        CHECK((*by_ticks.state() == tick.state));
        CHECK_LT(record.bytes.size(), plain_bytes / 2);
    }
}

TEST_CASE("any value of any column is stored, and the columns of a later release are passed over") {
    check_every_column<replica::EnemyNet>();
    check_every_column<replica::Player>();
    check_every_column<replica::Telegraph>();
    check_every_column<replica::Projectile>();
    check_every_column<replica::Drop>();
    check_every_column<world::Event>();

    Bytes later;
    for (const std::uint64_t number :
         {std::uint64_t{1} << 63U | 1U << 20U | 4U, std::uint64_t{10}, UINT64_MAX, std::uint64_t{1}}) {
        put_number(later, number);
    }
    capture::ticks::Numbers numbers(later);
    replica::Drop drop;
    capture::ticks::read_changes(numbers, drop);
    CHECK((drop == replica::Drop{.amount = 5} && numbers.at_end() && !numbers.broken()));

    Bytes longer = key_tick(crowd_ticks().front());
    longer.push_back(0xff);
    CHECK_EQ(fault_in_tick(longer), "");
}

TEST_CASE("a key tick comes with each epoch, after five seconds, and sooner the more enemies there are") {
    const auto keys_of = [](capture::TickEncoder encoder, CrowdTick tick, int ticks) {
        std::vector<int> keys;
        for (int time = 0; time < ticks; ++time, tick.state.tick += one_tick) {
            tick.state.epoch += time == 160 ? 1 : 0;
            if (encoded(encoder, tick).key) {
                keys.push_back(time);
            }
        }
        return keys;
    };
    CHECK((keys_of({}, thinned(crowd_ticks().front()), 170) == std::vector{0, 150, 160}));
    CHECK((keys_of(capture::TickEncoder(2500), crowd_ticks().front(), 10) == std::vector{0, 4, 8}));
}

TEST_CASE("a crowded tick keeps its marks, then seat 0's events, then the earliest, in their order") {
    CrowdTick tick = thinned(crowd_ticks().front());
    for (std::int32_t i = 0; i < 500; ++i) {
        tick.events.push_back({.type = i == 450 ? world::EventType::wipe : world::EventType::attack,
                               .target = ActorId{i == 300 ? 1U : 2U},
                               .amount = i});
    }
    const auto page =
        std::get<replica::Page>(must(crowd_tracker().receive(RecordKind::tick, key_tick(tick))));
    REQUIRE_EQ(page.events.size(), replica::max_events_per_tick);
    CHECK_EQ(page.events[93].event.amount, 93);
    CHECK_EQ(page.events[94].event.amount, 300);
    CHECK_EQ(page.events[95].event.amount, 450);
}

TEST_CASE("after a missing or a damaged tick nothing is shown until the next key tick") {
    const std::vector<CrowdTick> ticks = crowd_ticks();
    capture::TickEncoder encoder;
    const Bytes first = encoded(encoder, ticks[0]).bytes;
    const Bytes second = encoded(encoder, ticks[1]).bytes;
    CHECK(contains(fault_in_tick(second), "builds on is missing"));

    capture::TickDecoder decoder;
    must(decoder.take(first));
    CHECK_FALSE(decoder.take(ByteView(second).first(second.size() - 1)));
    CHECK_FALSE(decoder.page());
    CHECK_FALSE(decoder.take(second));
    must(decoder.take(first));
    must(decoder.take(second));
    CHECK_EQ(must(decoder.page()).tick.count, ticks[1].state.tick.count);
}

TEST_CASE("a tick is refused for whatever a page would be") {
    const CrowdTick sound = thinned(crowd_ticks().front());
    const auto fault_after = [&](const std::function<void(replica::State&)>& edit) {
        CrowdTick tick = sound;
        edit(tick.state);
        return fault_in_tick(key_tick(tick));
    };
    using State = replica::State;
    CHECK_EQ(fault_after([](State& /*state*/) {}), "");
    CHECK(contains(fault_after([](State& state) { state.enemies.back().slot = replica::max_slots; }),
                   "damaged"));
    CHECK(contains(fault_after([](State& state) { state.enemies.back().slot = 0; }), "damaged"));
    CHECK(contains(fault_after([](State& state) { state.enemies[1].net.archetype = world::Archetype{2}; }),
                   "catalogue lacks"));
    CHECK(contains(fault_after([](State& state) { state.prop_hits_left.push_back(1); }), "catalogue lacks"));
    CHECK(contains(fault_after([](State& state) { state.players.back().seat = Seat{64}; }), "seat"));
    CHECK(contains(fault_after([](State& state) { state.telegraphs.back().id = 0; }), "out of order"));
    CHECK(contains(fault_after([](State& state) { state.telegraphs[0].ends = {}; }), "out of order"));
    CHECK(
        contains(fault_after([](State& state) { state.projectiles[0].velocity.x = INT32_MAX; }), "bad tick"));
    CHECK(contains(fault_after([](State& state) { state.tick = {-1}; }), "bad tick"));
    CHECK(contains(fault_after([](State& state) { state.docking.docked_at = {-1}; }), "bad tick"));
}

TEST_CASE("a small tick record cannot unfold into more memory than the limits allow") {
    CHECK_EQ(fault_in_tick(key_tick_of({})), "");
    const auto with_drops = [](std::size_t count) {
        return key_tick_of({{}, {}, {}, {}, {}, {}, {}, Bytes(count, 2), Bytes(2 * count, 0)});
    };
    CHECK_EQ(fault_in_tick(with_drops(1000)), "");
    CHECK(contains(fault_in_tick(with_drops(replica::max_slots + 1)), "damaged"));
    CHECK(contains(fault_in_tick(key_tick_of({Bytes(100'000, 0)})), "damaged"));

    // This is the head of a zstd frame that claims 2 GiB, and then its one block.
    const Bytes frame{0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0x80, 0x03, 0, 0x10, 0};
    Bytes record{0, 1, 0, static_cast<std::uint8_t>(2 * frame.size() + 1)};
    std::ranges::copy(frame, std::back_inserter(record));
    CHECK(contains(fault_in_tick(record), "damaged"));
}

TEST_CASE("a tick that is cut short is refused, and one with altered bytes is refused or else sound") {
    const std::vector<CrowdTick> ticks = crowd_ticks();
    capture::TickEncoder encoder;
    std::vector<Bytes> records;
    for (std::size_t time = 3; time < 6; ++time) {
        records.push_back(encoded(encoder, thinned(ticks[time])).bytes);
    }
    capture::TickDecoder decoder;
    for (std::size_t size = 0; size < records[0].size(); ++size) {
        REQUIRE_FALSE(decoder.take(ByteView(records[0]).first(size)));
    }
    Random random{1};
    std::size_t accepted = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        std::vector<Bytes> altered = records;
        Bytes& victim = altered[random.below(3)];
        const std::size_t at = random.below(std::ssize(victim));
        victim[at] = static_cast<std::uint8_t>(random.next());
        if (std::ranges::all_of(
                altered, [&](const Bytes& record) { return static_cast<bool>(decoder.take(record)); })) {
            const replica::Page page = must(decoder.page());
            REQUIRE_LE(page.block_count, replica::max_blocks);
            REQUIRE(std::ranges::is_sorted(page.telegraphs->items, {}, &replica::Telegraph::id));
            ++accepted;
        }
    }
    CHECK((accepted > 100 && accepted < 900));
}

TEST_CASE("a pool gives out a state again only once nobody holds it") {
    record::StatePool pool;
    std::shared_ptr<replica::State> state = pool.take();
    state->enemies.resize(100);
    std::shared_ptr<const replica::State> recorded = state;
    state = pool.take();
    CHECK(state->enemies.empty());
    recorded.reset();
    CHECK_GE(pool.take()->enemies.capacity(), 100);
}

} // namespace skerry::test
