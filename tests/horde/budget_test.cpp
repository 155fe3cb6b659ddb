#include "tests/bench/wire_budget.hpp"

#include <doctest/doctest.h>

namespace skerry::test {

TEST_CASE("65,536 enemies go down 512 kbit/s: the screen in 3 s, all in 30 s, and none is 10 s stale") {
    for (const bench::SceneKind kind : {bench::SceneKind::horde, bench::SceneKind::mixed}) {
        CAPTURE(name_of(kind));
        const bench::WireBudget got = bench::wire_budget(kind, 65'536, {.clients = 3, .loss_percent = 5});
        CHECK(got.kilobits <= 512);
        CHECK(got.screen_seconds <= 3);
        CHECK(got.all_seconds < 30);
        CHECK(got.worst_stale_seconds <= 10);
        CHECK(got.ghost_seconds < 1);
    }
}

} // namespace skerry::test
