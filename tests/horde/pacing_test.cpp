#include "tests/horde/bottleneck.hpp"

#include <doctest/doctest.h>

// All times are virtual. The link is 1 Mbit/s with a round trip of 50 ms and a deep queue, unless a test says
// otherwise.

namespace skerry::test {
namespace {

using bench::SceneKind;

/// Well within the half second that a dodge may take to count.
void check_short_queue(const Measurements& span) {
    CHECK(span.mean_wait < 50ms);
    CHECK(span.longest_wait < 200ms);
}

TEST_CASE("on 1 Mbit/s a newcomer has 1,000 enemies within 3 s, and the queue stays short") {
    for (const SceneKind kind : {SceneKind::horde, SceneKind::mixed}) {
        for (const Time delay : {5ms, 75ms}) {
            CAPTURE(delay.count());
            Bottleneck link(kind, 1000, {.delay = delay});
            const Time took = link.fill();
            MESSAGE(name_of(kind), ": ", took.count(), " s");
            CHECK(took < 3s);
            const Measurements after = link.run(one_second * 6);
            check_short_queue(after);
            CHECK(after.own_age == 0);
            CHECK(after.near_age < 1);
        }
    }
}

TEST_CASE("a link with room for the settled stream is sent all of every tick") {
    Bottleneck link(SceneKind::horde, 1000, {});
    link.run(one_second * 3);
    const Measurements settled = link.run(one_second * 3);
    CHECK(settled.held_back == 0);
    CHECK(settled.slot_age == 0);
}

TEST_CASE("a new epoch is paced as a newcomer is") {
    Bottleneck link(SceneKind::horde, 1000, {});
    link.run(one_second * 4);
    link.begin_epoch();
    CHECK(link.fill() < 3s);
    check_short_queue(link.run(one_second * 3));
}

TEST_CASE("little is sent into an outage, and what it cost is made up without flooding the link") {
    Bottleneck link(SceneKind::horde, 1000, {});
    link.run(one_second * 4);
    link.path.cut = true;
    link.run(one_second);
    // By its end every baseline is too old to build on.
    CHECK(link.run(one_second * 2).megabits < 0.25);
    link.path.cut = false;
    CHECK(link.run(one_second * 2).longest_wait < 250ms);
    const Measurements after = link.run(one_second * 2);
    check_short_queue(after);
    CHECK(after.slot_age <= 3);
}

TEST_CASE("of a horde that the link cannot carry, the nearest stay fresh and the rest take turns") {
    Bottleneck link(SceneKind::horde, 5000, {.megabits = 0.6});
    // Blocks lose their baselines unless they are sent every 2 s. Updates spend those bytes on the screen.
    SUBCASE("as updates") {}
    SUBCASE("as blocks") {
        link.takes_updates = false;
    }
    CHECK(link.fill() < 10s);
    link.run(one_second * 3);
    const Measurements span = link.run(one_second * 6);
    check_short_queue(span);
    CHECK(span.held_back == 180);
    CHECK(span.megabits > 0.45);
    CHECK(span.own_age == 0);
    CHECK(span.telegraph_age <= 2);
    CHECK(span.near_age < (link.takes_updates ? 0.5 : 3));
    CHECK(span.slot_age < (link.takes_updates ? 300 : 60));
    CHECK(link.view.players.size() == bench::scene_players);
}

TEST_CASE("a link too slow even for the telegraphs is sent those nearest to the player") {
    Bottleneck link(SceneKind::horde, 1000, {.megabits = 0.25});
    CHECK(link.fill() < 10s);
    const Measurements span = link.run(one_second * 8);
    check_short_queue(span);
    CHECK(span.thinned > 0);
    CHECK(span.own_age == 0);
    CHECK(span.telegraph_age <= 2);
}

TEST_CASE("a queue too short to show as delay is found by what it drops") {
    Bottleneck link(SceneKind::mixed, 1000, {.megabits = 0.6, .buffer = 25ms});
    CHECK(link.fill() < 5s);
    const Measurements span = link.run(one_second * 10);
    CHECK(span.overflowed < 0.1);
    CHECK(span.megabits > 0.35);
    CHECK(span.slot_age < 60);
}

TEST_CASE("loss and jitter that are only chance do not slow the stream") {
    for (const LinkModel path : {LinkModel{.megabits = 100, .delay = 75ms, .jitter = 30ms, .loss = {250}},
                                 LinkModel{.megabits = 100, .delay = 500ms, .loss = {250}}}) {
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            CAPTURE(seed);
            Bottleneck link(SceneKind::horde, 1000, path, seed);
            link.run(one_second * 6);
            const Measurements span = link.run(one_second * 8);
            CHECK(span.held_back < 240 / 4);
            CHECK(span.near_age < 1.5);
        }
    }
}

TEST_CASE("a small fight on the worst of links is never held back") {
    Bottleneck link(SceneKind::idle, 100, {.megabits = 100, .delay = 250ms, .jitter = 250ms, .loss = {250}});
    link.run(one_second * 4);
    CHECK(link.run(one_second * 30).held_back == 0);
}

TEST_CASE("a fast link fills in a few round trips") {
    CHECK(Bottleneck(SceneKind::horde, 1000, {.megabits = 100, .delay = 1ms}).fill() < 300ms);
    CHECK(Bottleneck(SceneKind::horde, 5000, {.megabits = 100}).fill() < 1s);
}

TEST_CASE("the rate follows a link that slows, speeds up, or takes a longer way") {
    Bottleneck link(SceneKind::horde, 1000, {});
    link.run(one_second * 4);
    link.path.megabits = 0.3;
    link.run(one_second * 3);
    check_short_queue(link.run(one_second * 4));
    link.path.megabits = 10;
    link.run(one_second * 6);
    CHECK(link.run(one_second).held_back == 0);
    link.path.delay += 150ms;
    link.run(one_second * 6);
    CHECK(link.run(one_second).held_back == 0);
}

TEST_CASE("a client that acknowledges nothing is shown every enemy, at a fixed rate") {
    Bottleneck link(SceneKind::horde, 1000, {});
    link.acknowledges = false;
    CHECK(link.fill() < 8s);
    const Measurements span = link.run(one_second * 5);
    check_short_queue(span);
    CHECK(span.megabits < 0.5);
    CHECK(span.telegraph_age <= 6);
    CHECK(span.own_age == 0);
}

TEST_CASE("whatever receipts a client makes up, its budget stays a sane number") {
    Random random{1};
    replica::CongestionControl congestion;
    const std::vector<Bytes> pages(3, Bytes(1000));
    for (std::uint32_t sent = 3; sent < 60'000; sent += 3) {
        const std::size_t budget = congestion.begin_tick();
        REQUIRE((budget > 0 && budget < 100'000'000));
        congestion.end_tick(pages, true);
        congestion.add_reliable(random.below(300) == 0 ? 50'000 : 0);
        const auto any = [&] {
            return random.coin() ? sent - random.below(60) : static_cast<std::uint32_t>(random.next());
        };
        congestion.take({any(), any(), any()});
    }
}

} // namespace
} // namespace skerry::test
