#include "server/content/load.hpp"
#include "server/enemy/ai/geometry.hpp"
#include "server/sim/world.hpp"
#include "tests/sim/arena.hpp"
#include "tests/support/backward_crew.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <utility>

namespace skerry::test {
namespace {

/// Every bundled kind among walls and ponds, half of them with a sight and a leash that span the map. Three
/// players walk about, and one of them can fall.
class Menagerie : public Arena {
public:
    Menagerie(std::int32_t side, std::size_t enemies) : Arena(side, side), side_(side) {
        static const auto bundled = content::load(content::read_data()).content;
        static_cast<enemy::defs::Definitions&>(content) = *bundled;
        content.rules.ai.de_aggro_time = secs(0.7);
        for (std::size_t i = 0; i < content.enemies.size(); i += 2) {
            content.enemies[i].detection_range = content.enemies[i].leash_radius = 200 * one_u;
        }
        for (std::int32_t i = 0; i < side * side / 200; ++i) {
            const world::TileAt corner{random_.between(8, side), random_.below(side)};
            lay(i % 5 == 0 ? Tile::water : Tile::wall,
                {corner.x, corner.y, corner.x + (i % 2 == 0 ? 7 : 1), corner.y + (i % 2 == 0 ? 1 : 7)});
        }
        for (std::size_t i = 0; i < enemies; ++i) {
            land().placements.push_back({static_cast<world::Archetype>(i % content.enemies.size()),
                                         anywhere(),
                                         {},
                                         i % 11 == 10 ? std::optional(i - 1) : std::nullopt});
        }
        for (int i = 0; i < 3; ++i) {
            walk_to(join({3 * one_u, (1 + i) * side * one_u / 4}, i > 0), anywhere());
        }
    }

    void meddle_and_step() {
        const std::vector<ActorId>& ids = world().enemies.bodies.id;
        const ActorId victim = ids[random_.below(std::ssize(ids))];
        switch (random_.below(12)) {
        case 0: command(sim::Damage{.enemy = victim, .amount = 1, .inflicts = Status::charm}); break;
        case 1: command(sim::Damage{.enemy = victim, .amount = 1, .inflicts = Status::slow}); break;
        case 2: command(sim::Damage{.enemy = victim, .amount = 10000}); break;
        case 3:
        case 4: command(sim::Damage{.enemy = victim, .amount = 10}); break;
        default: break;
        }
        step();
    }

private:
    Vec2 anywhere() { return {random_.between(2, side_ - 2) * one_u, random_.between(2, side_ - 2) * one_u}; }

    std::int32_t side_;
    Random random_{5};
};

void check_they_play_alike(Menagerie& one, Menagerie& another, Ticks time) {
    for (Ticks gone; gone < time; gone += one_tick) {
        CAPTURE(gone.count);
        one.meddle_and_step();
        another.meddle_and_step();
        REQUIRE(one.world().events == another.world().events);
        if (gone.count % 8 == 7) {
            REQUIRE(state_hash(one.world()) == state_hash(another.world()));
        }
    }
    CHECK(one.count(EventType::telegraph) > 10);
    CHECK(one.count(EventType::leash_reset) > 0);
}

} // namespace

TEST_CASE("the AI's short cuts change nothing that happens, in a small fight or in a horde") {
    for (const std::size_t enemies : {110, 540}) {
        CAPTURE(enemies);
        Menagerie quick(enemies < 500 ? 48 : 80, enemies);
        Menagerie plain(enemies < 500 ? 48 : 80, enemies);
        plain.think_in_full();
        check_they_play_alike(quick, plain, Ticks{enemies < 500 ? 320 : 96});
        CHECK((quick.world().flow_fields.count() > 0) == (enemies > 500));
    }
}

TEST_CASE("a horde decides the same in whatever order its parts think") {
    const BackwardCrew backward;
    Menagerie in_order(130, 2100);
    Menagerie reversed(130, 2100);
    reversed.employ(backward);
    check_they_play_alike(in_order, reversed, Ticks{40});
}

TEST_CASE("a horde finds its way round a long wall with no searches, and turns back when a gate shuts") {
    Arena arena(90, 70);
    arena.lay(Tile::wall, {60, 4, 61, 70});
    arena.lay(Tile::open_gate, {60, 64, 61, 68});
    enemy::defs::Enemy kind = chaser();
    kind.behaviors[0].path = enemy::defs::Path::graph;
    kind.leash_radius = 200 * one_u;
    const world::Archetype chasing = arena.define(kind);
    for (int i = 0; i < 520; ++i) {
        arena.land().placements.push_back({chasing, {(4 + i % 26 * 2) * one_u, (40 + i / 26) * one_u}});
    }
    arena.join(at(66, 50));
    arena.step();
    const enemy::Enemies& enemies = arena.world().enemies;
    for (const ActorId id : enemies.bodies.id) {
        arena.command(sim::Damage{id, first_seat, 1});
    }
    const auto way_south_in_a_second = [&] {
        std::int64_t sum = 0;
        arena.run(one_second, [&] {
            for (const enemy::motion::Outcome& move : enemies.bodies.outcome) {
                sum += move.moved.y;
            }
        });
        return sum / enemies.size();
    };
    arena.run(secs(0.5));
    CHECK(way_south_in_a_second() > one_u / 4);
    arena.relay(Tile::closed_gate, {60, 64, 61, 68});
    arena.run(secs(1.2));
    CHECK(way_south_in_a_second() < -one_u / 4);
    CHECK(std::ranges::all_of(enemies.minds, [](const enemy::ai::Mind& mind) {
        return mind.route.leg.effort == 0 && mind.route.leg.reachable && !mind.route.waiting_since;
    }));
}

TEST_CASE("steering in lanes gives exactly the plain lengths and angles, with every instruction set") {
    for (const enemy::ai::Geometry& geometry : enemy::ai::geometries()) {
        CAPTURE(geometry.instruction_set);
        Random random{9};
        const auto any_size = [&] {
            const Length most = std::min(1 << random.below(22), world::max_map_size * one_u);
            return random.between(-most, most);
        };
        int wrong = 0;
        for (std::size_t trial = 0; trial < 400; ++trial) {
            enemy::ai::VectorBatch given{};
            while (given.size < trial % (enemy::ai::batch_size + 1)) {
                const Vec2 v{any_size(), any_size()};
                given.add(v, random.below(trial % 2 == 0 ? 4 * one_u : 8));
            }
            enemy::ai::VectorBatch resized = given;
            enemy::ai::VectorBatch shortened = given;
            enemy::ai::VectorBatch angles = given;
            geometry.with_length(resized);
            geometry.clamped(shortened);
            geometry.angle_of(angles);
            for (std::size_t i = 0; i < given.size; ++i) {
                const bool right = resized[i] == with_length(given[i], given.number[i]) &&
                                   shortened[i] == clamped(given[i], given.number[i]) &&
                                   std::cmp_equal(angles.number[i], angle_of(given[i]).turns);
                wrong += right ? 0 : 1;
            }
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("the index finds each of 64 players by id, and all who are near a place") {
    Random random{2};
    std::vector<enemy::Actor> players;
    players.reserve(64);
    for (std::uint32_t i = 0; i < 64; ++i) {
        // Half of these ids have the same low byte.
        players.push_back(
            {.id = ActorId{i % 2 == 0 ? 255 + i * 256 : i},
             .at = {random.below(std::int64_t{1024} * one_u), random.below(std::int64_t{300} * one_u)}});
    }
    enemy::ai::PlayerIndex index;
    index.update(players, {1024, 300, Tile::floor});
    CHECK(index.find(players, ActorId::none) == nullptr);
    CHECK(index.find(players, ActorId{511}) == nullptr);
    for (int trial = 0; trial < 200; ++trial) {
        const Vec2 place{random.below(std::int64_t{1024} * one_u), random.below(std::int64_t{300} * one_u)};
        const Length range = one_u << random.below(11);
        const enemy::ai::PlayerSet found = index.near(place, range);
        for (std::size_t i = 0; i < players.size(); ++i) {
            REQUIRE(index.find(players, players[i].id) == &players[i]);
            const Length apart =
                std::max(std::abs(players[i].at.x - place.x), std::abs(players[i].at.y - place.y));
            REQUIRE(((found >> i & 1U) != 0 ? apart < range + 5 * one_u : apart > range));
        }
    }
}

TEST_CASE("a search finds the nearest enemy that fits, and looks at only a few of a heap") {
    Random random{4};
    enemy::motion::Bodies bodies;
    bodies.grid.reset(120, 120);
    enemy::ai::Shortlist list;
    const auto add = [&](Vec2 where) {
        list.add(bodies, bodies.add({where, 300, ActorId{bodies.size() + 1}}, 0));
    };
    for (int i = 0; i < 400; ++i) {
        add({random.below(120) * one_u, random.below(120) * one_u});
    }
    for (int trial = 0; trial < 300; ++trial) {
        const Vec2 place{random.below(120) * one_u, random.below(120) * one_u};
        const Length range = one_u << random.below(9);
        const auto fits = [&](enemy::Index i) { return i % (1 + trial % 40) == 0; };
        enemy::Index nearest = enemy::no_index;
        std::int64_t least = core::squared(range) + 1;
        for (enemy::Index i = 0; i < bodies.size(); ++i) {
            if (const Vec2 way = bodies.at[i] - place; fits(i) && dot(way, way) < least) {
                nearest = i;
                least = dot(way, way);
            }
        }
        REQUIRE(list.nearest(place, range, fits) == nearest);
        REQUIRE(enemy::ai::nearest_body(bodies, place, range, fits) == nearest);
        REQUIRE((nearest == enemy::no_index || list.may_have_near(place, range)));
    }
    for (int i = 0; i < 1000; ++i) {
        add(at(60, 60));
    }
    int weighed = 0;
    const auto none_fits = [&](enemy::Index /*i*/) { return ++weighed < 0; };
    list.nearest(at(60, 60), 8 * one_u, none_fits);
    CHECK(Range<int>{64, 100}.holds(std::exchange(weighed, 0)));
    enemy::ai::nearest_body(bodies, at(60, 60), 8 * one_u, none_fits);
    CHECK(Range<int>{64, 100}.holds(weighed));
}

} // namespace skerry::test
