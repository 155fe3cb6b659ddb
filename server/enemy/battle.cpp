#include "server/enemy/battle.hpp"

#include "server/enemy/combat/areas.hpp"
#include "server/enemy/combat/attacker.hpp"
#include "server/enemy/combat/detached.hpp"
#include "server/enemy/combat/minions.hpp"

#include <algorithm>

namespace skerry::enemy {

void survey(Battle& battle, std::span<const combat::PlayerCombatant> players) {
    battle.player_actors.clear();
    battle.player_bodies.clear();
    for (const combat::PlayerCombatant& player : players) {
        battle.player_actors.push_back({.id = player.body.id,
                                        .at = player.body.at,
                                        .half_size = player.body.half_size,
                                        .health = player.vitals.health(),
                                        .standing = !player.down(),
                                        .sheltered = at_home(battle, player.body.at),
                                        .capped = true,
                                        .facing = player.facing});
        if (!player.bodiless) {
            battle.player_bodies.push_back(player.body);
        }
    }
    battle.player_index.update(battle.player_actors, battle.map);
    battle.all_players_standing = std::ranges::all_of(battle.player_actors, &Actor::standing);
    // Slots are read off the telegraphs themselves, so there is no record of one that could go stale.
    const auto take_slot_of = [&](ActorId id) {
        const auto target = std::ranges::find(battle.player_actors, id, &Actor::id);
        if (target != battle.player_actors.end()) {
            target->slot_taken = true;
        }
    };
    for (const combat::DetachedAttack& detached : battle.fight.detached) {
        if (holds_slot(detached)) {
            take_slot_of(detached.site.target);
        }
    }
    battle.charmed.clear();
    battle.enemies.for_each_engaged([&](Index i) {
        const combat::Fighter& fighter = battle.enemies.fighters[i];
        if (fighter.team() == Team::party) {
            battle.charmed.push_back(i);
        }
        if (holds_slot(fighter, *battle.enemies.kinds[i])) {
            take_slot_of(fighter.run.target);
        }
    });
}

namespace {

ai::Controls controls_of(Battle& battle) {
    Enemies& enemies = battle.enemies;
    return {enemies.minds,      enemies.wakefulness, enemies.attention,
            enemies.facings,    enemies.intents,     combat::Boundary(battle),
            battle.navigator,   battle.flow_fields,  battle.ai_workspace,
            battle.events,      battle.repertoires,  *battle.crew,
            battle.ai_shortcuts};
}

} // namespace

void step(Battle& battle, std::span<combat::PlayerCombatant> players, const std::function<void()>& strike) {
    begin_tick(battle);
    think(battle, players);
    move_enemies(battle);
    begin_combat(battle);
    for (combat::PlayerCombatant& player : players) {
        wear_statuses(battle, player);
    }
    deliver_attacks(battle);
    for (combat::PlayerCombatant& player : players) {
        player.view_tick = battle.now - one_tick;
        resolve_hazards(battle, player, player.body.at, battle.now);
    }
    if (strike) {
        strike();
    }
    end_combat(battle, players);
    tidy_enemies(battle);
}

void begin_tick(Battle& battle) {
    battle.now += one_tick;
    battle.events.clear();
}

void think(Battle& battle, std::span<const combat::PlayerCombatant> players) {
    survey(battle, players);
    ai::Controls controls = controls_of(battle);
    ai::think(senses_of(battle), controls);
}

void move_enemies(Battle& battle) {
    const defs::EnemyAi& rules = battle.rules().ai;
    combat::drive_attackers(battle);
    battle.crowd.move(battle.enemies.bodies, battle.enemies.intents, surroundings(battle),
                      {rules.separation_radius, rules.crowd_slide}, *battle.crew);
    ai::Controls controls = controls_of(battle);
    ai::strike_contacts(senses_of(battle), controls);
}

void begin_combat(Battle& battle) {
    battle.in_combat = true;
    Enemies& enemies = battle.enemies;
    enemies.for_each_engaged([&](Index i) {
        if (enemies.fighters[i].at_ease()) {
            enemies.engaged[i] = 0;
            enemies.digests[i] = digest_of(battle, i);
        }
    });
    combat::remember_places(battle);
    combat::wear_statuses(battle);
}

void deliver_attacks(Battle& battle) {
    battle.fight.impacts.clear();
    combat::advance_attacks(battle);
    combat::advance_detached_attacks(battle);
    combat::fly_projectiles(battle);
    combat::run_areas(battle);
    combat::tend_minions(battle);
}

void end_combat(Battle& battle, std::span<const combat::PlayerCombatant> players) {
    battle.in_combat = false;
    Ticks judged = battle.now;
    for (const combat::PlayerCombatant& player : players) {
        judged = std::min(judged, player.view_tick);
    }
    combat::forget_places(battle, judged);
    combat::end_missed_areas(battle, judged);
    fire_triggers(battle);
    combat::retire_deliveries(battle);
    survey(battle, players);
    combat::begin_detached_attacks(battle);
    ai::Controls controls = controls_of(battle);
    ai::react(senses_of(battle), controls, battle.fight.signals);
    battle.fight.signals.clear();
    settle_overlays(battle);
    animate(battle);
}

ai::Senses senses_of(const Battle& battle) {
    const Enemies& enemies = battle.enemies;
    return {battle.now,           battle.rules(),     battle.definitions->models,
            battle.map,           battle.markers,     battle.patrols,
            battle.table,         enemies.bodies,     enemies.kinds,
            enemies.fighters,     enemies.engaged,    enemies.wounded,
            battle.player_actors, battle.charmed,     battle.all_players_standing,
            battle.fight.minions, battle.player_index};
}

} // namespace skerry::enemy
