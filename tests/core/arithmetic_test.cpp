#include "shared/core/random.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <numbers>

namespace skerry::test {

TEST_CASE("seconds round to the nearest tick, with halves going up") {
    CHECK(Ticks::from_seconds(0.4).count == 12);
    CHECK(Ticks::from_seconds(0.45).count == 14);
    CHECK(Ticks::from_seconds(0.01).count == 0);
    CHECK(Ticks::from_seconds(-1).count == -30);
    CHECK(Ticks::from_seconds(600).count == 18000);
}

TEST_CASE("an authored distance is exact to a thousandth") {
    for (int thousandths = -5000; thousandths <= 5000; ++thousandths) {
        REQUIRE(core::from_u(thousandths / 1000.0) == thousandths);
    }
}

TEST_CASE("integer sines and arctangents agree with the real ones at every angle") {
    for (int turns = 0; turns < 65536; ++turns) {
        const Angle angle{static_cast<std::uint16_t>(turns)};
        const double radians = turns * std::numbers::pi / 32768;
        const Vec2 v = along(angle, 100000);
        REQUIRE(std::abs(v.x - 100000 * std::cos(radians)) <= 1);
        REQUIRE(std::abs(v.y - 100000 * std::sin(radians)) <= 1);
        REQUIRE(within(angle_of(v), angle, Angle{2}));
    }
}

TEST_CASE("0 degrees is +x, 90 is +y, and left is toward greater angles") {
    CHECK(along(Angle::from_degrees(0), 1000) == Vec2{1000, 0});
    CHECK(along(Angle::from_degrees(90), 1000) == Vec2{0, 1000});
    CHECK(along(Angle::from_degrees(-90), 1000) == Vec2{0, -1000});
    CHECK(core::left_of({1000, 0}) == Vec2{0, 1000});
    CHECK(turn_between(Angle::from_degrees(350), Angle::from_degrees(10)) > 0);
}

TEST_CASE("a turn takes the short way and stops at its goal") {
    const Angle limit = Angle::from_degrees(45);
    CHECK(turned_toward(Angle{}, Angle::from_degrees(270), limit) == Angle::from_degrees(315));
    CHECK(turned_toward(Angle{}, Angle::from_degrees(30), limit) == Angle::from_degrees(30));
}

TEST_CASE("the shortest vector can be given any length, and the zero vector none") {
    CHECK(core::with_length({1, 1}, 1000) == Vec2{707, 707});
    CHECK(core::with_length({}, 1000) == Vec2{});
    CHECK(core::length({3000000, 4000000}) == 5000000);
}

TEST_CASE("distance from an edge is measured from the square, corners included") {
    CHECK(core::edge_distance({}, 4000, {5000, 0}) == 1000);
    CHECK(core::edge_distance({}, 4000, {4300, 4400}) == 500);
    CHECK(core::edge_distance({}, 4000, {100, -3000}) == 0);
}

TEST_CASE("the generator gives SplitMix64's published sequence") {
    Random random{1234567};
    CHECK(random.next() == 6457827717110365317ULL);
    CHECK(random.next() == 3203168211198807973ULL);
}

TEST_CASE("a range is drawn from evenly, both ends included") {
    Random random{1};
    std::array<int, 4> seen{};
    for (int i = 0; i < 40000; ++i) {
        ++seen.at(random.between(3, 6) - 3);
    }
    for (const int count : seen) {
        CHECK(count == doctest::Approx(10000).epsilon(0.04));
    }
}

TEST_CASE("a weighted pick follows its weights and never takes a weight of 0") {
    Random random{2};
    const std::array weights{3, 0, 1};
    std::array<int, 3> seen{};
    for (int i = 0; i < 40000; ++i) {
        core::WeightedPick pick;
        std::size_t chosen = 1;
        for (std::size_t k = 0; k < weights.size(); ++k) {
            chosen = pick.takes(weights[k], random) ? k : chosen;
        }
        ++seen[chosen];
    }
    CHECK(seen[0] == doctest::Approx(30000).epsilon(0.02));
    CHECK(seen[1] == 0);
}

} // namespace skerry::test
