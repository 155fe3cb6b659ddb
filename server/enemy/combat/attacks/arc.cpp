#include "server/enemy/combat/attacker.hpp"

// An arc is a swing in front of the attacker, which a `lunge` may carry forward.

namespace skerry::enemy::combat::attacks {

constexpr AttackTraits arc{
    .exclusive_keys = {"lunge"},
    .default_range = [](const defs::Attack& attack) { return attack.effect.reach + attack.lunge; },
    .grows = {"reach", &defs::Effect::reach},
    .castable = true,
    .melee = true,
    .needs_no_path = true,
    // A lunge would carry the arc past a target at its edge.
    .aim_leeway =
        [](const defs::Attack& attack) { return attack.lunge > 0 ? Angle{} : attack.effect.half_angle; },
    .shape = arc_ahead,
    .plan = [](Attacker& a) { a.plan_dash(a.attack.lunge); },
    .move = [](Attacker& a) { a.step_dash(); },
    .strike = [](Attacker& a) { a.sweep(); },
};

} // namespace skerry::enemy::combat::attacks
