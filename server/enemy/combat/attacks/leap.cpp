#include "server/enemy/combat/attacker.hpp"

// A leap carries the attacker over every body to where its target stood, and hits a circle on landing.

namespace skerry::enemy::combat::attacks {
namespace {

void plan_leap(Attacker& a) {
    const Vec2 way = a.run.aim - a.at();
    const Angle heading = way != Vec2{} ? angle_of(way) : a.facing;
    a.run.travel = a.clear_distance(heading, length(way));
    a.run.shape.origin += along(heading, a.run.travel);
}

void move_leap(Attacker& a) {
    const Ticks now = a.battle.now;
    motion::Intent& intent = a.battle.enemies.intents[a.i];
    a.bodies.set_solidity(a.i, motion::Solidity::leaping);
    intent.drive = motion::Drive::attack;
    intent.step = scaled(a.run.shape.origin - a.at(), 1, (a.run.closes - now).count);
    intent.height +=
        arch(a.effect.height, (now + one_tick - a.run.opens).count, (a.run.closes - a.run.opens).count);
}

void strike_leap(Attacker& a) {
    if (a.last_tick_of_window()) {
        strike_area(a.battle, a.run.delivery, a.shape());
        make_solid_again(a.bodies, a.i, surroundings(a.battle));
    }
}

} // namespace

constexpr AttackTraits leap{
    .default_height = 2 * one_u,
    .needs_clear_lane = true,
    .keeps_course = true,
    .airborne = true,
    .shape = circle_around,
    .plan = plan_leap,
    .move = move_leap,
    .strike = strike_leap,
    .danger = [](const ActiveAttack& run,
                 const defs::Effect&) { return Range<Ticks>{run.closes - one_tick, run.closes}; },
};

} // namespace skerry::enemy::combat::attacks
