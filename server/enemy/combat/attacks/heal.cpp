#include "server/enemy/combat/attacker.hpp"
#include "server/enemy/combat/revival.hpp"

// A heal restores the health of one team-mate who is still in sight when its window opens. One that
// `revives` also brings back a team-mate who is dead.

namespace skerry::enemy::combat::attacks {
namespace {

world::Shape mark_on_patient(const defs::Effect& /*effect*/, const Launch& launch,
                             const world::TileMap& /*map*/) {
    return {.origin = launch.aim, .reach = 900};
}

void heal_patient(Attacker& a) {
    const Index patient = a.battle.table.find(a.run.target);
    if (patient != no_index && a.battle.enemies.fighters[patient].team() == a.fighter.team() &&
        a.battle.map.in_sight(a.at(), a.bodies.at[patient])) {
        if (a.battle.enemies.fighters[patient].alive()) {
            heal_enemy(a.battle, patient, a.blow().damage, a.id());
        } else if (a.attack.revives) {
            revive(a.battle, patient, *a.attack.revives, a.i);
        }
    }
}

} // namespace

constexpr AttackTraits heal{
    .exclusive_keys = {"revives"},
    .heals = true,
    .aim_leeway = [](const defs::Attack&) { return core::half_turn; },
    .shape = mark_on_patient,
    .open = heal_patient,
    .danger = [](const ActiveAttack& run, const defs::Effect&) { return Range<Ticks>{run.opens, run.opens}; },
};

} // namespace skerry::enemy::combat::attacks
