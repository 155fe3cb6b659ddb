#include "server/enemy/combat/areas.hpp"

// An area is a circle, a line or a cone that lasts, and hits again at an interval.

namespace skerry::enemy::combat::attacks {

constexpr AttackTraits area{
    .exclusive_keys = {"shape", "place", "lasts", "interval", "delay", "sweep", "radius", "stop_on_hit",
                       "end_on_miss", "pattern"},
    .default_range = area_range,
    .default_place = defs::Anchor::self,
    .needs_no_path = true,
    .aim_leeway = area_leeway,
    .lasting = true,
    .shape = area_shape,
    .plan = turn_with_sweep,
    .move = turn_with_sweep,
    .fire = lay_area,
    .danger = area_danger,
};

} // namespace skerry::enemy::combat::attacks
