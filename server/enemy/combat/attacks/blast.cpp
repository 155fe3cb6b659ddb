#include "server/enemy/combat/attacker.hpp"

// A blast dives straight ahead and explodes on touching an opponent, which kills the attacker. After a miss
// the attacker aims and dives again.

namespace skerry::enemy::combat::attacks {
namespace {

bool touches_opponent(const Attacker& a) {
    constexpr Length margin = 50;
    // A dive at a slant may be stopped a little short of the body that it runs into.
    const motion::Outcome& move = a.bodies.outcome[a.i];
    const auto touches = [&](const Actor& other) {
        return other.standing && !other.sheltered && other.team != a.fighter.team() &&
               (other.id == move.first_body ||
                world::overlap(a.at(), other.at, a.definition.half_size + other.half_size + margin));
    };
    const std::optional<Actor> bumped = senses_of(a.battle).find(move.first_enemy);
    return (bumped && touches(*bumped)) || std::ranges::any_of(a.battle.player_actors, touches);
}

/// A miss has no recovery and costs no charge, so the AI can start the next dive on the next tick.
void pull_out_of_dive(Attacker& a) {
    a.fighter.recharged_at[index_of(a.run.attack)] -= a.attack.cooldown;
    a.fighter.ready_at = std::min(a.fighter.ready_at, a.battle.now);
    a.fighter.state = FighterState::free;
    a.run = {};
}

void strike_blast(Attacker& a) {
    a.show_rest_of_dash();
    // One that cannot dive is a bomb, whose window is its fuse.
    const bool is_bomb = a.definition.speed == Speed{};
    if (touches_opponent(a) || (is_bomb && a.last_tick_of_window())) {
        strike_area(a.battle, a.run.delivery, a.shape());
        kill_enemy(a.battle, a.i, a.id());
    } else if (a.last_tick_of_window()) {
        pull_out_of_dive(a);
    }
}

} // namespace

constexpr AttackTraits blast{
    .default_range = [](const defs::Attack& attack) { return attack.effect.reach; },
    .needs_contact = true,
    .winds_up_once = true,
    .shape = circle_around,
    .plan = [](Attacker& a) { a.plan_dash(a.effect.speed.per_tick() * a.attack.active.count); },
    .move = [](Attacker& a) { a.step_dash(); },
    .strike = strike_blast,
};

} // namespace skerry::enemy::combat::attacks
