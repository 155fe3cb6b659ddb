#include "server/host/serve.hpp"
#include "server/host/session/input_queue.hpp"
#include "shared/core/clock.hpp"
#include "shared/core/random.hpp"

#include <doctest/doctest.h>

#include <numeric>

namespace skerry::host {
namespace {

using Sequences = std::vector<std::int32_t>;

/// Each input carries its sequence number as its view tick.
struct QueueFixture {
    InputQueue queue;

    void send(std::int32_t first, std::int32_t last) {
        replica::Inputs inputs{.first_sequence = static_cast<std::uint32_t>(first)};
        for (std::int32_t sequence = first; sequence <= last; ++sequence) {
            inputs.inputs.push_back({.view_tick = {sequence}});
        }
        queue.receive(inputs);
    }

    Sequences tick(std::int32_t count = 1) {
        std::vector<sim::SeatInput> applied;
        for (std::int32_t i = 0; i < count; ++i) {
            queue.release(Seat{}, applied);
        }
        Sequences sequences;
        std::ranges::transform(applied, std::back_inserter(sequences),
                               [](const sim::SeatInput& one) { return one.input.view_tick.count; });
        return sequences;
    }
};

TEST_CASE_FIXTURE(QueueFixture,
                  "an input is applied on the first tick after it arrives, and its repeats never") {
    send(1, 1);
    CHECK(tick() == Sequences{1});
    send(1, 2);
    send(1, 1);
    CHECK(tick(5) == Sequences{2});
    CHECK(queue.last_applied() == 2);
}

TEST_CASE_FIXTURE(QueueFixture, "late inputs catch up at once, by no more than the bound") {
    tick(3);
    send(1, 4);
    CHECK(tick() == Sequences{1, 2, 3, 4});
    tick(1000);
    send(5, 30);
    CHECK(tick().size() == InputQueue::max_catch_up);
    CHECK(tick().size() == 1);
}

TEST_CASE_FIXTURE(QueueFixture, "a gap is skipped, and what would have filled it is too late") {
    send(7, 7);
    send(5, 5);
    CHECK(tick(2) == Sequences{5, 7});
    send(6, 6);
    CHECK(tick().empty());
}

TEST_CASE_FIXTURE(QueueFixture,
                  "under jitter, loss and duplication each input is applied once and in order") {
    constexpr std::int32_t count = 3000;
    Random random{3};
    std::multimap<std::int32_t, std::int32_t> newest_by_arrival{{count + 5, count}};
    for (std::int32_t newest = 1; newest <= count; ++newest) {
        for (std::int32_t copies = random.below(4); copies > 0; --copies) {
            newest_by_arrival.emplace(newest + random.below(5), newest);
        }
    }
    Sequences applied;
    for (std::int32_t now = 1; now <= count + 5; ++now) {
        for (auto [packet, end] = newest_by_arrival.equal_range(now); packet != end; ++packet) {
            send(std::max(1, packet->second - 15), packet->second);
        }
        std::ranges::copy(tick(), std::back_inserter(applied));
    }
    Sequences all(count);
    std::iota(all.begin(), all.end(), 1);
    CHECK(applied == all);
}

TEST_CASE_FIXTURE(QueueFixture, "a flood of inputs gets one a tick, from a bounded backlog") {
    for (std::int32_t sent = 0; sent < 5000; sent += 50) {
        send(sent + 1, sent + 50);
        REQUIRE(tick().size() == 1);
        CHECK(sent + 50 - queue.last_applied() < InputQueue::max_backlog);
    }
}

TEST_CASE_FIXTURE(QueueFixture, "a backlog that never drains is shed, so that it does not become lag") {
    send(1, 10);
    for (std::int32_t newest = 11; newest <= 50; ++newest) {
        send(newest - 10, newest);
        tick();
    }
    CHECK(queue.last_applied() == 50);
}

TEST_CASE("a short hitch is made up, and a long one is written off") {
    const core::Time start;
    Pacer pacer(start);
    CHECK(pacer.advance(start + 3 * Pacer::period).count() == 0);
    CHECK(pacer.due() == start + Pacer::period);
    const core::Time late = start + 100 * Pacer::period;
    CHECK(pacer.advance(late) == 98 * Pacer::period);
    CHECK(pacer.due() == late);
}

TEST_CASE("ticks that always overrun never leave the loop further behind than the bound") {
    core::Time now;
    Pacer pacer(now);
    for (int i = 0; i < 1000; ++i) {
        now += 2 * Pacer::period;
        pacer.advance(now);
        REQUIRE(now - pacer.due() <= Pacer::max_debt);
    }
}

TEST_CASE("a rate limit allows its burst, and then its rate") {
    core::RateLimit limit = core::per_second(10, 5);
    int allowed = 0;
    for (int millisecond = 0; millisecond < 2000; ++millisecond) {
        allowed += limit.allows(core::Time{} + Milliseconds(millisecond)) ? 1 : 0;
    }
    CHECK(allowed == 5 + 19);
}

} // namespace
} // namespace skerry::host
