#include "tests/gear/outfitter.hpp"

#include <doctest/doctest.h>

namespace skerry::test {

TEST_CASE("casts of different techniques all happen in the order pressed, however close together") {
    for (std::int32_t apart = 1; apart <= 15; ++apart) {
        INFO(apart);
        Outfitter arena;
        arena.begin();
        for (const std::size_t technique : {2, 0, 1}) {
            arena.tap(cast_of(technique), Ticks{apart - 1});
        }
        arena.run(secs(0.5));
        std::vector<int> cast;
        for (const TimedEvent& event : arena.events(EventType::cast)) {
            cast.push_back(event.detail);
        }
        CHECK(cast == std::vector{2, 0, 1});
    }
}

TEST_CASE_FIXTURE(Outfitter, "a cast pressed during a dodge happens as the dodge ends") {
    begin();
    tap(dodge_ahead);
    tap(cast_of(0), secs(0.5));
    CHECK(events(EventType::cast).at(0).tick - events(EventType::dodge).at(0).tick == secs(0.4));
}

TEST_CASE_FIXTURE(Outfitter,
                  "a cast pressed just before its cooldown ends waits, and one pressed earlier is refused") {
    begin();
    tap(cast_of(1), secs(2));
    tap(cast_of(1), secs(0.7));
    CHECK(events(EventType::refused).at(0).detail == 1);
    tap(cast_of(1), secs(4));
    CHECK(count(EventType::refused) == 1);
    REQUIRE(count(EventType::cast) == 2);
    CHECK(events(EventType::cast)[1].tick - events(EventType::cast)[0].tick == secs(3));
}

TEST_CASE_FIXTURE(Outfitter,
                  "one press is one cast, even if it is still down when a short cooldown has begun") {
    content.techniques[0].cooldown = secs(0.3);
    begin();
    for (int held = 0; held < 4; ++held) {
        tap(cast_of(0));
    }
    run(secs(1));
    CHECK(count(EventType::cast) == 1);
    CHECK(count(EventType::refused) == 0);
}

TEST_CASE_FIXTURE(Outfitter, "a player who is down is refused a cast, and it does not go off later") {
    place(stamper(500), at(18, 15), 0);
    begin();
    REQUIRE(until_event(EventType::downed));
    tap(cast_of(0));
    CHECK(count(EventType::refused) == 1);
    REQUIRE(until_event(EventType::woke));
    step();
    CHECK(count(EventType::cast) == 0);
}

} // namespace skerry::test
