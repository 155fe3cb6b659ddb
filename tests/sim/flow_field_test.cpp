#include "server/enemy/motion/flow_fields.hpp"
#include "shared/core/random.hpp"
#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using enemy::motion::FlowFields;
using enemy::motion::Guidance;

/// Flow fields with no battle round them. Each quarry's id is its place in the list, counted from 1.
struct Hunt {
    explicit Hunt(world::TileMap ground) : map(std::move(ground)) {}

    world::TileMap map;
    std::vector<Vec2> quarries;
    enemy::motion::Navigator navigator;
    FlowFields fields;
    Ticks now;

    Guidance guide(std::size_t quarry, enemy::motion::Journey journey) {
        journey.to = quarries[quarry];
        navigator.prepare_for(map, journey.half_size, journey.barriers);
        navigator.survey(map);
        const Guidance guidance =
            fields.guide(map, navigator, static_cast<ActorId>(quarry + 1), journey, now);
        if (guidance.request) {
            fields.ask(map, *guidance.request, now);
        }
        return guidance;
    }

    void end_tick(std::int32_t places = 20000) {
        fields.follow(map, navigator, now,
                      [&](ActorId id) { return std::optional(quarries[index_of(id) - 1]); });
        fields.spread(map, navigator, now, places, core::alone);
        now += one_tick;
    }

    /// Takes a body toward the first quarry, a u at a time. It gives the distance, if the body gets there.
    std::optional<Length> walk(enemy::motion::Journey& journey) {
        journey.to = quarries[0];
        Length walked = 0;
        for (int tick = 0; tick < 400; ++tick, end_tick()) {
            if (touches_goal(map, journey, journey.from) ||
                map.passes(journey.from, journey.to, journey.half_size, journey.barriers)) {
                return walked + length(journey.to - journey.from);
            }
            const std::optional<enemy::motion::Leg> leg = guide(0, journey).leg;
            if (leg && !leg->waypoint && !leg->reachable && within(journey.from, journey.to, 12 * one_u)) {
                break;
            }
            if (leg) {
                REQUIRE((!leg->waypoint ||
                         map.passes(journey.from, *leg->waypoint, journey.half_size, journey.barriers)));
                const Vec2 step = clamped(leg->waypoint.value_or(journey.to) - journey.from, one_u);
                const Vec2 to = leg->waypoint.value_or(
                    map.furthest(journey.from, journey.from + step, journey.half_size, journey.barriers));
                walked += length(to - journey.from);
                journey.from = to;
            }
        }
        return std::nullopt;
    }
};

} // namespace

TEST_CASE("a flow field leads a body of any size, on foot or in the air, wherever there is a way for it") {
    int arrived = 0;
    int cut_off = 0;
    for (std::uint64_t seed = 0; seed < 90; ++seed) {
        CAPTURE(seed);
        Random random{core::scramble(seed)};
        Hunt hunt({60, 44, Tile::floor});
        for (int i = random.between(10, 70); i > 0; --i) {
            const world::TileAt corner{random.below(60), random.below(44)};
            const std::int32_t run = random.between(1, 14);
            hunt.map.fill(
                {corner.x, corner.y, corner.x + (i % 2 == 0 ? run : 1), corner.y + (i % 2 == 0 ? 1 : run)},
                i % 3 == 0 ? Tile::water : Tile::wall);
        }
        hunt.map.fill({3, 3, 7, 7}, Tile::floor);
        hunt.quarries = {{random.between(20, 57) * one_u + 500, random.between(5, 41) * one_u + 500}};
        const enemy::motion::Journey whole{at(5, 5), hunt.quarries[0], random.between(1, 3) * 500,
                                           seed % 4 == 0 ? world::blocks_flyer : world::blocks_walker};
        // A smaller body of the same width in tiles fits through just the same gaps.
        enemy::motion::Journey journey = whole;
        journey.half_size -=
            seed % 2 == 0 && hunt.map.fits(whole.to, whole.half_size, whole.barriers) ? 230 : 0;
        const bool reachable = hunt.navigator.can_reach(hunt.map, whole);
        REQUIRE(hunt.walk(journey).has_value() == reachable);
        ++(reachable ? arrived : cut_off);
    }
    CHECK(arrived > 30);
    CHECK(cut_off > 10);
}

TEST_CASE(
    "a flow field takes the short way, goes round when a gate shuts on it, and leads up to a dead end") {
    Hunt hunt({80, 80, Tile::floor});
    hunt.map.fill({40, 0, 41, 78}, Tile::wall);
    hunt.map.fill({40, 14, 41, 16}, Tile::open_gate);
    hunt.quarries = {at(50, 5)};
    const enemy::motion::Journey start{at(30, 5), {}, 400, world::blocks_walker};
    enemy::motion::Journey journey = start;
    CHECK(hunt.walk(journey).value_or(INT32_MAX) < 32 * one_u);

    hunt.map.fill({40, 14, 41, 16}, Tile::closed_gate);
    journey = start;
    CHECK(Range<Length>{145 * one_u, 170 * one_u}.holds(hunt.walk(journey).value_or(0)));

    hunt.map.fill({40, 78, 41, 80}, Tile::closed_gate);
    journey = {at(10, 60), {}, 400, world::blocks_walker};
    CHECK_FALSE(hunt.walk(journey).has_value());
    CHECK(within(journey.from, at(39.5, 5), 2 * one_u));
    CHECK_FALSE(hunt.guide(0, journey).leg.value_or(enemy::motion::Leg{}).reachable);
}

TEST_CASE("a flow field follows a quarry who moves to the other side of a wall") {
    Hunt hunt({60, 60, Tile::floor});
    hunt.map.fill({10, 30, 50, 31}, Tile::wall);
    hunt.map.fill({30, 10, 31, 50}, Tile::wall);
    for (const Vec2 place : {at(31.5, 29.5), at(31.5, 31.5), at(29.5, 31.5)}) {
        hunt.quarries = {place};
        enemy::motion::Journey journey{at(25, 25), {}, 400, world::blocks_walker};
        CHECK(hunt.walk(journey).has_value());
    }
}

TEST_CASE("a tick spreads flow fields only as far as its budget allows") {
    Hunt hunt({200, 200, Tile::floor});
    hunt.quarries = {at(190, 190)};
    int waited = 0;
    for (; !hunt.guide(0, {at(5, 5), {}, 400, world::blocks_walker}).leg && waited < 100; ++waited) {
        hunt.end_tick(4000);
    }
    CHECK(Range<int>{9, 11}.holds(waited));
}

TEST_CASE("flow fields keep within their memory on the largest map with 64 quarries, and give it back") {
    Hunt hunt({world::max_map_size, world::max_map_size, Tile::floor});
    for (int i = 0; i < 64; ++i) {
        hunt.quarries.push_back({(600 + i % 8 * 50) * one_u, (600 + i / 8 * 50) * one_u});
    }
    const enemy::motion::Journey distant{at(5, 5), {}, 400, world::blocks_walker};
    int refused = 0;
    for (std::size_t quarry = 0; quarry < 64; ++quarry) {
        refused += hunt.guide(quarry, distant).refused() ? 1 : 0;
    }
    CHECK(refused > 0);
    CHECK(hunt.fields.bytes() <= FlowFields::most_bytes);
    // The large fields leave room for those who are close on their quarry's heels.
    for (std::size_t quarry = 0; quarry < 64; ++quarry) {
        CHECK_FALSE(hunt.guide(quarry, {hunt.quarries[quarry] - at(20, 20), {}, 400, world::blocks_walker})
                        .refused());
    }
    hunt.now += secs(5);
    hunt.end_tick();
    CHECK(hunt.fields.bytes() == 0);
}

} // namespace skerry::test
