#include "server/enemy/combat/attacker.hpp"

// A charge runs straight through players with an arc before it, and a wall ends it early.

namespace skerry::enemy::combat::attacks {
namespace {

void plan_charge(Attacker& a) {
    const defs::Attack& attack = a.attack;
    a.plan_dash(
        std::min(attack.overshoot ? a.run.start_distance + *attack.overshoot : INT32_MAX, attack.range.max));
    const Length stride = std::max(a.effect.speed.per_tick(), 1);
    a.run.closes = a.run.opens + Ticks{std::max((a.run.travel + stride - 1) / stride, 1)};
    a.run.ends = a.run.closes + attack.recovery;
}

void move_charge(Attacker& a) {
    a.step_dash();
    if (a.run.travel > 0) {
        a.bodies.set_solidity(a.i, motion::Solidity::charging);
    }
}

void strike_charge(Attacker& a) {
    a.sweep();
    if (a.bodies.outcome[a.i].terrain) {
        a.run.closes = a.battle.now + one_tick;
    }
}

} // namespace

constexpr AttackTraits charge{
    .exclusive_keys = {"stop_on_hit", "segments"},
    .needs_clear_lane = true,
    .timed_by_distance = true,
    .keeps_course = true,
    .shape = arc_ahead,
    .plan = plan_charge,
    .move = move_charge,
    .open = [](Attacker& a) { a.release().ends_on_hit = a.attack.stop_on_hit; },
    .strike = strike_charge,
};

} // namespace skerry::enemy::combat::attacks
