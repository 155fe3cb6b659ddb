#include "server/enemy/combat/attacker.hpp"

// A blast dives straight ahead and explodes, on touching an opponent or as its window ends. It kills the
// attacker.

namespace skerry::enemy::combat::attacks {
namespace {

bool touches_opponent(const Attacker& a) {
    constexpr Length margin = 50;
    const auto touches = [&](const Actor& other) {
        return other.standing && !other.sheltered && other.team != a.fighter.team() &&
               world::overlap(a.at(), other.at, a.definition.half_size + other.half_size + margin);
    };
    const std::optional<Actor> bumped = senses_of(a.battle).find(a.bodies.outcome[a.i].first_enemy);
    return (bumped && touches(*bumped)) || std::ranges::any_of(a.battle.player_actors, touches);
}

void strike_blast(Attacker& a) {
    a.show_rest_of_dash();
    if (a.last_tick_of_window() || touches_opponent(a)) {
        strike_area(a.battle, a.run.delivery, a.shape());
        kill_enemy(a.battle, a.i, a.id());
    }
}

} // namespace

constexpr AttackTraits blast{
    .default_range = [](const defs::Attack& attack) { return attack.effect.reach; },
    .shape = circle_around,
    .plan = [](Attacker& a) { a.plan_dash(a.effect.speed.per_tick() * a.attack.active.count); },
    .move = [](Attacker& a) { a.step_dash(); },
    .strike = strike_blast,
};

} // namespace skerry::enemy::combat::attacks
