#include "server/enemy/combat/combatant.hpp"

#include "server/enemy/battle.hpp"
#include "server/enemy/combat/delivery.hpp"
#include "server/enemy/combat/shove.hpp"

#include <algorithm>

namespace skerry::enemy::combat {
namespace {

constexpr std::size_t remembered_in_part = 4096;

std::uint64_t bit_of(const PlayerCombatant& player) {
    return std::uint64_t{1} << player.number;
}

/// How a hit would move a player who stands at `at`, if nothing were in the way.
Vec2 push_of(const Battle& battle, const Delivery& delivery, const world::Shape& shape, Vec2 at) {
    const Length push = delivery.blow.push;
    Vec2 outward = at - delivery.fired_from.value_or(shape.origin);
    if (push < 0) {
        return clamped(-outward, -push);
    }
    // Whoever stands still is at the very centre of what was aimed at them.
    if (const Index attacker = battle.table.find(delivery.blow.source);
        outward == Vec2{} && attacker != no_index) {
        outward = at - battle.enemies.bodies.at[attacker];
    }
    return outward == Vec2{} ? along(shape.facing, push) : with_length(outward, push);
}

/// The player is stopped by, and slides along, all that a walking player would be.
void shove(Battle& battle, PlayerCombatant& player, Vec2 step) {
    const motion::Bodies& bodies = battle.enemies.bodies;
    world::Body& body = player.body;
    battle.neighbours.make_room(bodies.size());
    battle.neighbours.clear();
    bodies.grid.near(body.at, body.half_size + length(step) + 2, [&](Index i) {
        if (!player.bodiless && bodies.solidity[i] == motion::Solidity::solid) {
            battle.neighbours.add_enemy(bodies, i);
        }
    });
    world::Mover mover(body.at, body.half_size, battle.map, world::blocks_player, battle.neighbours.bodies());
    mover.advance(step);
    body.at = mover.at();
}

void resolve_hazard(Battle& battle, PlayerCombatant& player, Vec2 at, const Hazard& hazard) {
    const Delivery& delivery = battle.fight.delivery(hazard.delivery);
    std::uint64_t& done = battle.fight.delivery(hazard.delivery + delivery.later_in_salvo).players_done;
    if (!delivery.may_hit(player.body.id) || (done & bit_of(player)) != 0 || player.down() ||
        !covers(hazard.shape, at, player.body.half_size) || at_home(battle, at) ||
        !battle.map.in_sight(nearest_origin(hazard.shape, at), at)) {
        return;
    }
    const bool dodged = player.dodges.holds(player.view_tick);
    if (delivery.lasting == nullptr) {
        done |= bit_of(player);
    } else if (in_respite(battle.fight, delivery, player.body.id, player.view_tick)) {
        return;
    } else {
        begin_respite(battle.fight, delivery, player.body.id, player.view_tick, dodged);
    }
    if (dodged) {
        battle.emit({world::EventType::dodged, delivery.blow.source, player.body.id, at});
        return;
    }
    hit_player(battle, player, delivery.blow);
    if (delivery.blow.push != 0 && !player.invulnerable && !player.down()) {
        shove(battle, player, push_of(battle, delivery, hazard.shape, player.body.at));
    }
    spend(battle, hazard.delivery, at);
}

/// This player saw the enemy stop at their view tick, so whatever it has done since must miss them.
void void_later_hazards(Battle& battle, const PlayerCombatant& player, ActorId enemy, HitResult result) {
    for (Delivery& delivery : battle.fight.deliveries) {
        const bool already_flying = delivery.detached && delivery.opened <= player.view_tick;
        if (delivery.blow.source == enemy && !already_flying &&
            (result == HitResult::killed || delivery.interruptible)) {
            delivery.players_done |= bit_of(player);
        }
    }
}

} // namespace

void remember_places(Battle& battle) {
    Fight& fight = battle.fight;
    Frame& frame = fight.frame(battle.now);
    frame.hazards.clear();
    if (!frame.places && !fight.spare_places.empty()) {
        frame.places = std::move(fight.spare_places.back());
        fight.spare_places.pop_back();
    }
    Places& places = frame.places ? *frame.places : frame.places.emplace();
    const motion::Bodies& bodies = battle.enemies.bodies;
    // A copy takes no spare room, so without this every frame would grow again with each minion.
    const auto fit = [&](auto&... copies) {
        ((copies.reserve(bodies.id.capacity()), copies.resize(bodies.size())), ...);
    };
    fit(places.enemies, places.at, places.heights);
    battle.crew->share_runs(bodies.size(), remembered_in_part,
                            [&](std::size_t begin, std::size_t end, std::size_t /*hand*/) {
                                const auto copy = [&](const auto& from, auto& to) {
                                    std::copy_n(&from[begin], end - begin, &to[begin]);
                                };
                                copy(bodies.id, places.enemies);
                                copy(bodies.at, places.at);
                                copy(bodies.height, places.heights);
                            });
}

void forget_places(Battle& battle, Ticks seen_by_all) {
    for (Ticks tick = std::max(battle.now - world::max_view_lag, Ticks{}); tick < seen_by_all;
         tick += one_tick) {
        if (std::optional<Places>& places = battle.fight.frame(tick).places) {
            battle.fight.spare_places.push_back(std::move(*places));
            places.reset();
        }
    }
}

void begin_dodge(PlayerCombatant& player, Ticks view, Ticks lasts) {
    // A tick that has been faced already cannot be dodged, and does not count against the dodge's length.
    const Ticks first = std::max(view, player.view_tick + one_tick);
    player.dodges = {first, first + lasts - one_tick};
}

void resolve_hazards(Battle& battle, PlayerCombatant& player, Vec2 at, Ticks view) {
    while (player.view_tick < view) {
        player.view_tick += one_tick;
        for (const Hazard& hazard : battle.fight.frame(player.view_tick).hazards) {
            resolve_hazard(battle, player, at, hazard);
        }
    }
}

bool swing(Battle& battle, const PlayerCombatant& player, const world::Shape& arc, Blow blow,
           HighTargets high) {
    blow.from_home = blow.from_home || at_home(battle, arc.origin);
    const std::optional<Places>& remembered = battle.fight.frame(player.view_tick).places;
    if (!remembered) {
        return false;
    }
    const Places& seen = *remembered;
    const Length furthest = bounding_radius(arc) + 2 * world::max_half_size;
    bool met_any = false;
    for (std::size_t k = 0; k < seen.enemies.size(); ++k) {
        const Index i =
            within(arc.origin, seen.at[k], furthest) ? battle.table.find(seen.enemies[k]) : no_index;
        if (i == no_index || !battle.enemies.is_alive(i) || battle.enemies.team(i) == Team::party) {
            continue;
        }
        world::Shape shape = arc;
        shape.reach = seen.heights[k] >= high.height ? high.reach.of(arc.reach) : arc.reach;
        if (!reaches_enemy(shape, {seen.at[k], battle.enemies.bodies.half_size[i]}, battle.map)) {
            continue;
        }
        met_any = true;
        if (const HitResult result = hit_enemy_from(battle, i, blow, arc.origin);
            result != HitResult::damaged) {
            void_later_hazards(battle, player, seen.enemies[k], result);
        }
    }
    return met_any;
}

} // namespace skerry::enemy::combat
