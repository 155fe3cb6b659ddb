#include "tests/e2e/client_group.hpp"
#include "tests/e2e/timed_dodger.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

TEST_CASE("over real sockets at 500 ms and 10% loss, 99% of dodges in time succeed and no late one does") {
    constexpr auto players = static_cast<int>(leads_in_time.size() + leads_too_late.size());
    const Arena arena(pens(players, unhurried_recovery), players);
    const Relay relay(arena.invite(), {.delay = 250ms, .jitter = 30ms, .loss = 0.1, .duplication = 0.02});
    ClientGroup clients;
    DodgeTally in_time;
    DodgeTally late;
    const auto join = [&](double lead) {
        Client& client = clients.join(relay.invite());
        client.longest_honest_round_trip = 700ms;
        client.controller = [&client,
                             dodger = TimedDodger(lead, in_time, late)](const link::View& view) mutable {
            return dodger.answer(view, client.disturbed());
        };
    };
    std::ranges::for_each(leads_in_time, join);
    std::ranges::for_each(leads_too_late, join);

    CHECK(clients.play_until([&] { return in_time.attempts >= 500 && late.attempts >= 100; }, 500));
    MESSAGE("avoided ", in_time.avoided, " of ", in_time.attempts, " in time, ", in_time.on_last_frame,
            " of them on the last frame, and ", late.avoided, " of ", late.attempts, " late");
    CHECK(in_time.on_last_frame >= 100);
    CHECK(in_time.avoided * 100 >= in_time.attempts * 99);
    CHECK(late.avoided == 0);
}

} // namespace
} // namespace skerry::test
