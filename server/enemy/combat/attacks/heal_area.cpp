#include "server/enemy/combat/areas.hpp"

// A healing area lasts as any area does, and at each interval restores the health of every team-mate in it.

namespace skerry::enemy::combat::attacks {

constexpr AttackTraits heal_area{
    .exclusive_keys = {"shape", "place", "lasts", "interval", "delay", "sweep", "radius", "pattern"},
    .default_range = area_range,
    .default_place = defs::Anchor::self,
    .heals = true,
    .aim_leeway = area_leeway,
    .lasting = true,
    .shape = area_shape,
    .plan = turn_with_sweep,
    .move = turn_with_sweep,
    .fire = lay_area,
    .danger = area_danger,
};

} // namespace skerry::enemy::combat::attacks
