#include "server/sim/world.hpp"
#include "tests/bench/allocations.hpp"
#include "tests/bench/census.hpp"
#include "tests/bench/detour.hpp"
#include "tests/bench/scene.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace skerry::test {

TEST_CASE("a steady tick allocates nothing") {
    for (const auto kind : {bench::SceneKind::horde, bench::SceneKind::mixed, bench::SceneKind::idle,
                            bench::SceneKind::idle_mixed}) {
        const std::uint64_t at_first = bench::allocations();
        bench::Scene scene(kind, 100);
        for (int tick = 0; tick < 300; ++tick) {
            scene.step();
        }
        const std::uint64_t before = bench::allocations();
        for (int tick = 0; tick < 100; ++tick) {
            scene.step();
        }
        const std::uint64_t after = bench::allocations();
        CHECK(before > at_first);
        CHECK(after == before);
    }
}

TEST_CASE("the census counts the least overlap, by each engine's own outline, and no mere touch") {
    const std::vector<bench::Figure> corner_on_corner{
        {0, 0, 0.5}, {0.999, 0.999, 0.5}, {5, 0, 0.5}, {6, 0, 0.5}};
    CHECK(share_overlapping(corner_on_corner, bench::Outline::square) == 0.5);
    CHECK(share_overlapping(corner_on_corner, bench::Outline::circle) == 0);
    CHECK(share_overlapping({{0, 0, 4}, {3, 9, 0.2}, {4.1, 0, 0.2}, {9, 9, 1}}, bench::Outline::circle) ==
          0.5);
}

TEST_CASE("among walls the peer's crowd gets about, and never into one") {
    const bench::Scene scene(bench::SceneKind::mixed, 200);
    bench::DetourPeer peer(scene);
    const std::vector<bench::Figure> at_first = peer.figures();
    for (int tick = 0; tick < 150; ++tick) {
        peer.step();
        for (const bench::Figure& figure : peer.figures()) {
            // Detour keeps only an agent's centre on the mesh, which may be on the very face of a wall.
            const Vec2 at{core::from_u(figure.x), core::from_u(figure.y)};
            REQUIRE(std::ranges::any_of(
                std::array<Vec2, 4>{{{2, 2}, {2, -2}, {-2, 2}, {-2, -2}}},
                [&](Vec2 nudge) { return scene.world().map.under(at + nudge) == world::Tile::floor; }));
        }
    }
    CHECK(mean_distance(at_first, peer.figures()) > 3);
}

TEST_CASE("the benchmark reports both crowds moving, and ours with a target each and no overlap") {
    const Finished finished =
        run({program("skerry-bench"), "--quick", "--json", "--scene", "open", "--enemies", "100"});
    REQUIRE(finished.status == 0);
    const auto line = nlohmann::json::parse(finished.out);
    CHECK(line["scene"] == "open");
    CHECK(line["enemies"] == 100);
    CHECK(line["with_target"] == 1);
    CHECK(line["overlapping"] == 0);
    CHECK(line["speed"] > 1);
    CHECK(line["detour_speed"] > 1);
    CHECK(line["bytes_per_enemy"] < line["plain_bytes_per_enemy"]);
    for (const char* const key : {"movement_ns", "tick_ns", "detour_ns"}) {
        CHECK(line[key].is_number());
    }
}

TEST_CASE(
    "the benchmark gives the gain from threads, and a pile-up's cost against the open scene, with no peer") {
    const Finished finished = run({program("skerry-bench"), "--quick", "--json", "--scene", "heap",
                                   "--enemies", "100", "--threads", "2"});
    REQUIRE(finished.status == 0);
    const auto line = nlohmann::json::parse(finished.out);
    CHECK(line["threads"] == 2);
    CHECK(line["thread_gain"] > 0);
    CHECK(line["against_open"] > 0);
    CHECK_FALSE(line.contains("detour_ns"));
}

TEST_CASE("the benchmark's wide pile-ups have all their enemies, and one too large for a file is refused") {
    for (const std::string scene : {"heaps", "crush"}) {
        const Finished finished = run({program("skerry-bench"), "--quick", "--json", "--no-wire", "--scene",
                                       scene, "--enemies", "300"});
        REQUIRE(finished.status == 0);
        CHECK(nlohmann::json::parse(finished.out)["living"] == 300);
    }
    const Finished refused = run({program("skerry-bench"), "--scene", "crush", "--enemies", "40000"});
    CHECK((refused.status != 0 && contains(refused.err, "at most 32768")));
}

} // namespace skerry::test
