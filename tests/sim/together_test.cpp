#include "server/enemy/motion/crowd.hpp"
#include "shared/core/random.hpp"
#include "tests/support/backward_crew.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <string>

// Crowds that are large enough, or heaped enough, to move together and not in turn.

namespace skerry::test {
namespace {

namespace motion = enemy::motion;
using enemy::Index;

/// Motion alone, with no AI.
struct Throng {
    world::TileMap map;
    motion::Bodies bodies;
    std::vector<motion::Intent> intents;
    std::vector<world::Body> players;
    motion::CrowdRules rules;
    motion::Crowd crowd;

    Throng(std::int32_t width, std::int32_t height) : map(width, height, world::Tile::floor) {
        bodies.grid.reset(width, height);
    }

    Index add(Vec2 at, Length half_size, Vec2 step = {}) {
        intents.push_back({.step = step, .drive = motion::Drive::walk});
        return bodies.add({at, half_size, static_cast<ActorId>(bodies.size() + 1)}, 0);
    }

    void tick(int times = 1, const core::Crew& crew = core::alone) {
        for (int i = 0; i < times; ++i) {
            crowd.move(bodies, intents, {map, players}, rules, crew);
        }
    }

    bool overlaps(Vec2 at, Length half_size, Index self = enemy::no_index) const {
        return bodies.grid.any_near(at, half_size, [&](Index i) {
            return i != self && bodies.blocks_enemies(i) &&
                   world::overlap(at, bodies.at[i], half_size + bodies.half_size[i]);
        });
    }

    int overlapped() const {
        int count = 0;
        for (Index i = 0; i < bodies.size(); ++i) {
            count += overlaps(bodies.at[i], bodies.half_size[i], i) ? 1 : 0;
        }
        return count;
    }

    /// Every field that a move writes, and the order of the grid's lists.
    std::vector<std::int64_t> state() const {
        std::vector<std::int64_t> all;
        const auto note = [&](auto... values) { (all.push_back(static_cast<std::int64_t>(values)), ...); };
        for (Index i = 0; i < bodies.size(); ++i) {
            const motion::Outcome& outcome = bodies.outcome[i];
            const motion::Slide& slide = bodies.slide[i];
            note(bodies.at[i].x, bodies.at[i].y, bodies.unsettled[i], slide.blocker, slide.blocked,
                 slide.side, outcome.moved.x, outcome.moved.y, outcome.first_body, outcome.first_enemy,
                 outcome.terrain);
        }
        bodies.grid.near({}, world::max_map_size * one_u, note);
        return all;
    }
};

Length motley_half_size(Random& random, Index n) {
    if (n == 0) {
        return world::max_half_size;
    }
    return (n % 60 < 2 ? random.between(16, 30) : random.between(4, 9)) * 50;
}

/// Bodies of every size and drive, thin in places and packed or heaped in others, among walls, water and
/// players. The map is wider than 16 bits, so coordinates wrap round within a row.
Throng motley_throng(Random& random, Index count) {
    Throng throng(150, 24);
    const auto about = [&](Vec2 centre, Length spread) {
        const Length x = random.between(-spread, spread) / 50 * 50;
        return centre + Vec2{x, random.between(-spread, spread) / 50 * 50};
    };
    for (int i = 0; i < 12; ++i) {
        const world::TileAt at{random.between(50, 80), random.between(0, 23)};
        throng.map.fill({at.x, at.y, at.x + 1 + i % 2, at.y + 1},
                        i % 3 == 0 ? world::Tile::water : world::Tile::wall);
    }
    throng.players = {{{65500, 12000}, 400, ActorId{100000}}, {{61000, 9000}, 400, ActorId{100001}}};
    while (throng.bodies.size() < count) {
        const Index n = throng.bodies.size();
        const Length half_size = motley_half_size(random, n);
        const bool heaped = n % 6 == 1;
        const Vec2 spread{random.between(0, 150 * one_u), random.between(0, 24 * one_u)};
        const Vec2 packed = random.below(4) != 0 && n < 400 ? about({65536, 12000}, 9 * one_u) : spread;
        const Vec2 heap = n % 4 == 1 ? about({30000, 12000}, 100) : about({100000, 12000}, 1800);
        const Vec2 at = heaped ? heap : packed;
        if (throng.map.fits(at, half_size, world::blocks_walker) &&
            (heaped || !throng.overlaps(at, half_size))) {
            throng.add(at, half_size);
        }
    }
    for (Index i = 5; i < count; i += 41) {
        throng.bodies.set_solidity(i, static_cast<motion::Solidity>(1 + i % 3));
    }
    return throng;
}

void give_motley_orders(Throng& throng, Random& random) {
    for (Index i = 0; i < throng.bodies.size(); ++i) {
        const Vec2 toward = Vec2{65536, 12000} - throng.bodies.at[i];
        const Length stride = i % 37 == 0 ? random.between(240, 900) : random.between(0, 230);
        // Steps that lie along an axis meet head-on, and tie.
        const Vec2 step = with_length(i % 5 == 0 ? Vec2{toward.x, 0} : toward, i % 11 == 0 ? 0 : stride);
        const motion::Solidity solidity = throng.bodies.solidity[i];
        const bool stays = solidity == motion::Solidity::corpse || random.below(10) == 0;
        const motion::Drive drive =
            solidity == motion::Solidity::solid ? motion::Drive::walk : motion::Drive::attack;
        throng.intents[i] = {.step = step, .drive = stays ? motion::Drive::pinned : drive};
    }
}

/// Checks one body against those near it. `before` has where all were a tick ago.
bool moved_lawfully(const Throng& throng, const std::vector<Vec2>& before, Index i) {
    const motion::Bodies& bodies = throng.bodies;
    const auto wronged = [&](Index other) {
        const Length half_sizes = bodies.half_size[i] + bodies.half_size[other];
        const Vec2 was = before[i] - before[other];
        const Vec2 is = bodies.at[i] - bodies.at[other];
        if (other == i || !bodies.blocks_enemies(other) || !world::overlap(is, {}, half_sizes)) {
            return false;
        }
        const auto closed = [](Length from, Length to) {
            return std::abs(to) < std::abs(from) || from * to < 0;
        };
        return !world::overlap(was, {}, half_sizes) || closed(was.x, is.x) || closed(was.y, is.y) ||
               bodies.unsettled[i] == 0;
    };
    return throng.map.fits(bodies.at[i], bodies.half_size[i], world::blocks_walker) &&
           bodies.outcome[i].moved == bodies.at[i] - before[i] &&
           bodies.grid.lists(i, bodies.at[i], bodies.grid.layer_for(bodies.half_size[i])) &&
           !(bodies.blocks_enemies(i) && bodies.grid.any_near(bodies.at[i], bodies.half_size[i], wronged));
}

/// Rows of bodies that all walk east, far enough apart to be out of each other's way.
Throng marching_throng() {
    Throng throng(120, 120);
    for (Length i = 0; i < 420; ++i) {
        throng.add({5000 + i % 20 * 4000, 20000 + i / 20 * 4000}, 400, {100, 0});
    }
    return throng;
}

} // namespace

TEST_CASE("every instruction set moves a crowd exactly as the plain code does") {
    REQUIRE(motion::instruction_sets().back() == "plain");
    for (const motion::CrowdRules rules : {motion::CrowdRules{1200, true}, {2000, true}, {800, false}}) {
        Random random{static_cast<std::uint64_t>(rules.separation_radius)};
        Throng plain = motley_throng(random, 640);
        plain.rules = rules;
        std::vector<Throng> others(motion::instruction_sets().size() - 1, plain);
        REQUIRE(plain.crowd.use("plain"));
        for (std::size_t i = 0; i < others.size(); ++i) {
            REQUIRE(others[i].crowd.use(motion::instruction_sets()[i]));
        }
        for (int tick = 0; tick < 12; ++tick) {
            give_motley_orders(plain, random);
            plain.tick();
            const std::vector<std::int64_t> expected = plain.state();
            for (Throng& other : others) {
                other.intents = plain.intents;
                other.tick();
                INFO(std::string(other.crowd.instruction_set()), " on tick ", tick);
                REQUIRE((other.state() == expected));
            }
        }
    }
}

TEST_CASE("an instruction set that the processor lacks is refused, and changes nothing") {
    motion::Crowd crowd;
    CHECK_FALSE(crowd.use("mmx"));
    CHECK(crowd.instruction_set() == motion::instruction_sets().front());
}

TEST_CASE("a crowd moves the same in whatever order its strips are taken, and by whichever hands") {
    Random random{3};
    Throng first = motley_throng(random, 2100);
    Throng second = first;
    const BackwardCrew crew;
    for (int tick = 0; tick < 6; ++tick) {
        give_motley_orders(first, random);
        second.intents = first.intents;
        first.tick();
        second.tick(1, crew);
        REQUIRE((first.state() == second.state()));
    }
}

TEST_CASE("when bodies move together no clear pair gains an overlap, and no overlap grows") {
    Random random{4};
    Throng throng = motley_throng(random, 640);
    int stopped = 0;
    for (int tick = 0; tick < 30; ++tick) {
        give_motley_orders(throng, random);
        const std::vector<Vec2> before = throng.bodies.at;
        throng.tick();
        for (Index i = 0; i < throng.bodies.size(); ++i) {
            if (!moved_lawfully(throng, before, i)) {
                FAIL("body ", i, " on tick ", tick);
            }
            stopped += throng.bodies.outcome[i].first_enemy != ActorId::none ? 1 : 0;
        }
    }
    CHECK(stopped > 3000);
}

TEST_CASE("of two in a large crowd that step onto the same ground, one stays and names the other") {
    Throng throng = marching_throng();
    const Index a = throng.add({10000, 5000}, 400, {100, 0});
    const Index b = throng.add({10950, 5000}, 400, {-100, 0});
    throng.rules.separation_radius = 800;
    throng.tick();
    CHECK(throng.bodies.at[a] == Vec2{10100, 5000});
    CHECK(throng.bodies.at[b] == Vec2{10950, 5000});
    CHECK(throng.bodies.outcome[b].first_enemy == throng.bodies.id[a]);
}

TEST_CASE("in a large crowd bodies slide, pass head-on, steer apart and stop at a player") {
    Throng throng = marching_throng();
    const Index slider = throng.add({10000, 3000}, 400, {100, 0});
    const Index blocker = throng.add({12000, 3000}, 400);
    const Index east = throng.add({30000, 3000}, 400, {100, 0});
    const Index west = throng.add({32000, 3000}, 400, {-100, 0});
    const Index upper = throng.add({50000, 3000}, 400, {100, 0});
    const Index lower = throng.add({50000, 3800}, 400, {100, 0});
    const Index stopped = throng.add({70000, 3000}, 400, {100, 0});
    throng.players = {{{72000, 3200}, 400, ActorId{9999}}};
    throng.tick(70);
    const std::vector<Vec2>& at = throng.bodies.at;
    CHECK(at[slider].x > 13000);
    CHECK(at[blocker] == Vec2{12000, 3000});
    CHECK(at[east].x > at[west].x + 3000);
    CHECK(length(at[upper] - at[lower]) >= 1170);
    CHECK(at[stopped] == Vec2{71200, 3000});
    CHECK(at[0] == Vec2{12000, 20000});
}

TEST_CASE("a heap that is too deep for all of it to move still comes apart") {
    for (const bool walking : {false, true}) {
        Throng throng(60, 60);
        for (Length i = 0; i < 80; ++i) {
            throng.add({30000, 30000}, i % 40 == 0 ? 1000 : 400, walking ? Vec2{40, 10} : Vec2{});
        }
        int ticks = 0;
        for (; ticks < 1200 && throng.overlapped() > 0; ticks += 20) {
            throng.tick(20);
        }
        CHECK(throng.overlapped() == 0);
    }
}

TEST_CASE("one that is buried in a heap reports that another enemy has stopped it") {
    Throng throng(60, 60);
    for (int i = 0; i < 300; ++i) {
        throng.add({30000, 30000}, 400, {100, 0});
    }
    throng.tick();
    int waiting = 0;
    for (Index i = 0; i < throng.bodies.size(); ++i) {
        const ActorId blocker = throng.bodies.outcome[i].first_enemy;
        waiting += blocker != ActorId::none && blocker != throng.bodies.id[i] ? 1 : 0;
    }
    CHECK(waiting == 299);
}

} // namespace skerry::test
