#include "shared/brain/evasion.hpp"

#include <doctest/doctest.h>

namespace skerry::brain {
namespace {

/// One player at (10, 10) on open floor, who is walked by `evade` alone.
struct Walker {
    explicit Walker(const Skill& its_skill) : skill(its_skill) {
        const world::Catalogue catalogue{.map = world::TileMap(30, 30, world::Tile::floor)};
        show(view, std::make_shared<const world::Catalogue>(catalogue),
             {.players = {{.motion = {.at = {10000, 10000}}}}});
        view.seat = Seat{0};
    }

    Vec2 at() const { return view.players.front().motion.at; }

    void step_toward(Vec2 destination) {
        ShownPlayer& me = view.players.front();
        const world::PlayerRules& rules = view.catalogue->player;
        world::Input input;
        walk_toward(input, evade(view, attention.notice(view, skill), me, destination, input), rules.speed);
        view.tick += 1;
        walk(me.motion, input, {}, rules, *view.map, {});
    }

    Skill skill;
    WorldView view;
    Attention attention;
};

replica::Telegraph fire_at(Vec2 at) {
    return {.id = 1, .shape = {.origin = at, .reach = 1500}, .ends = {900}, .interruptible = false};
}

TEST_CASE("a danger is heeded after the reaction time, which a shot inherits from its telegraph") {
    Walker walker({.reaction = {3}, .overlooks_one_in = 0});
    const auto noticed = [&] {
        const Dangers& dangers = walker.attention.notice(walker.view, walker.skill);
        walker.view.tick += 1;
        return dangers.telegraphs.size() + dangers.projectiles.size();
    };
    walker.view.telegraphs = {{.id = 1, .shot = true}};
    CHECK(std::vector{noticed(), noticed(), noticed(), noticed()} == std::vector<std::size_t>{0, 0, 0, 1});
    walker.view.telegraphs.clear();
    walker.view.projectiles = {{.id = 1}, {.id = 2}};
    CHECK(noticed() == 1);
}

TEST_CASE("even a player who overlooks every warning steps out of a lasting area") {
    Walker walker({.reaction = {9}, .overlooks_one_in = 1});
    const Vec2 start = walker.at();
    walker.view.telegraphs = {fire_at(start)};
    for (int tick = 0; tick < 60; ++tick) {
        walker.step_toward(start);
        CHECK((tick >= 9 || walker.at() == start));
        CHECK((tick < 25 || !covers(walker.view.telegraphs.front().shape, walker.at(), 400)));
    }
}

TEST_CASE("a player walks round a lasting area that lies in the way") {
    Walker walker({.overlooks_one_in = 0});
    const Vec2 beyond{20000, 10000};
    walker.view.telegraphs = {fire_at({15000, 10000})};
    for (int tick = 0; tick < 120; ++tick) {
        walker.step_toward(beyond);
        CHECK_FALSE(covers(walker.view.telegraphs.front().shape, walker.at(), 400));
    }
    CHECK(within(walker.at(), beyond, 100));
}

TEST_CASE("a player dodges through a sweeping beam") {
    Walker walker({.overlooks_one_in = 0});
    const Vec2 start = walker.at();
    walker.view.telegraphs = {
        {.id = 1,
         .shape = {.origin = {6000, 10000}, .facing = Angle::from_degrees(-60), .reach = 200, .travel = 9000},
         .ends = {900}}};
    world::Shape& beam = walker.view.telegraphs.front().shape;
    const world::PlayerRules& rules = walker.view.catalogue->player;
    int ticks_in_beam = 0;
    for (int tick = 0; tick < 60; ++tick) {
        walker.step_toward(start);
        beam.facing = beam.facing + Angle::from_degrees(2);
        if (covers(beam, walker.at(), rules.half_size)) {
            ++ticks_in_beam;
            CHECK(walker.view.players.front().motion.dodge_left >
                  rules.dodge_time - rules.dodge_invulnerable);
        }
    }
    CHECK(ticks_in_beam > 0);
}

} // namespace
} // namespace skerry::brain
