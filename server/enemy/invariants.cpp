#include "server/enemy/battle.hpp"
#include "server/enemy/combat/areas.hpp"
#include "server/enemy/combat/detached.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace skerry::enemy {
namespace {

bool phase_matches_fighter(world::Phase phase, combat::FighterState state) {
    switch (phase) {
    case world::Phase::telegraph: return state == combat::FighterState::telegraph;
    case world::Phase::active: return state == combat::FighterState::active;
    case world::Phase::recovery: return state == combat::FighterState::recovery;
    case world::Phase::hurt: return state == combat::FighterState::hurt;
    case world::Phase::dead: return state == combat::FighterState::dead;
    default: return state == combat::FighterState::free;
    }
}

/// Whether it is listed in the grid, and any overlap that it is in is one that it is working out of.
std::string_view fault_among_bodies(const motion::Bodies& bodies, Index i) {
    if (!bodies.grid.finds(i) ||
        !bodies.grid.lists(i, bodies.at[i], bodies.grid.layer_for(bodies.half_size[i]))) {
        return "is missing from the grid";
    }
    const auto overlaps = [&](Index other) {
        return other != i && bodies.blocks_enemies(other) &&
               world::overlap(bodies.at[i], bodies.at[other], bodies.half_size[i] + bodies.half_size[other]);
    };
    const bool stuck = bodies.unsettled[i] == 0 && bodies.blocks_enemies(i) &&
                       bodies.grid.any_near(bodies.at[i], bodies.half_size[i], overlaps);
    return stuck ? "has gained an overlap" : "";
}

std::string_view fault_of_enemy(const Battle& battle, Index i) {
    const motion::Bodies& bodies = battle.enemies.bodies;
    const combat::Fighter& fighter = battle.enemies.fighters[i];
    if (battle.table.find(bodies.id[i]) != i) {
        return "is not where the table says";
    }
    if (fighter.vitals.hp < 0 || fighter.vitals.hp > fighter.vitals.max_hp ||
        fighter.alive() != (fighter.vitals.hp > 0)) {
        return "has impossible health";
    }
    if (!phase_matches_fighter(battle.enemies.minds[i].phase, fighter.state)) {
        return "is in one phase for the AI and another for combat";
    }
    if (fighter.alive() && !battle.map.fits(bodies.at[i], bodies.half_size[i], bodies.barriers(i))) {
        return "is in a wall, in water or on home";
    }
    if (fighter.alive() && fighter.state != combat::FighterState::active &&
        bodies.solidity[i] != motion::Solidity::solid) {
        return "is not solid, outside a charge or a leap";
    }
    if (!fighter.at_ease() && battle.enemies.engaged[i] == 0) {
        return "is left out of combat's passes";
    }
    if (fighter.alive() && fighter.vitals.hp < fighter.vitals.max_hp && battle.enemies.wounded[i] == 0) {
        return "is hurt, and healers would pass it over";
    }
    if (battle.enemies.minds[i].phase == world::Phase::returning && battle.enemies.minds[i].in_fight()) {
        return "is returning with a target";
    }
    if (const ai::Route& route = battle.enemies.minds[i].route; route.limit < motion::shortest_search ||
                                                                route.limit > motion::longest_search ||
                                                                route.waiting_since > battle.now) {
        return "has an impossible place in the queue for paths";
    }
    if (fighter.attacking() && battle.now > fighter.run.ends) {
        return "has outlasted its attack";
    }
    return fault_among_bodies(bodies, i);
}

/// Of what is kept only to save work.
std::string_view fault_of_copies(const Battle& battle, Index i) {
    if (battle.enemies.animations[i].phase != battle.enemies.minds[i].phase) {
        return "is in one phase for the AI and another for clients";
    }
    // A stale digest stays stale, so it is enough to look at each now and then.
    if (const std::uint64_t digest = battle.enemies.digests[i];
        (battle.now.count + index_of(battle.enemies.bodies.id[i])) % 8 == 0 &&
        battle.enemies.engaged[i] == 0 && digest != no_digest && digest != digest_of(battle, i)) {
        return "has changed without the hash being told";
    }
    return "";
}

std::string_view fault_of_overlays(const Battle& battle, Index i) {
    const Tag& tag = battle.enemies.tags[i];
    const Wearer* const wearer = find_wearer(battle, battle.enemies.bodies.id[i]);
    if (wearer == nullptr) {
        const bool plain = tag.variant == tag.archetype && battle.enemies.kinds[i]->triggers.empty();
        return plain ? "" : "is left out of the passes of overlays and triggers";
    }
    if (wearer->id != battle.enemies.bodies.id[i]) {
        return "has another's overlays and triggers";
    }
    if (!can_wear(*battle.definitions, battle.definitions->enemy(tag.archetype), wearer->on)) {
        return "wears an overlay that does not fit it";
    }
    return tag.variant == battle.variants.archetype(tag.archetype, wearer->in_effect)
               ? ""
               : "does not look like what it wears";
}

/// The attacks of one chain count as one.
bool faces_two_uninterruptibles(const Battle& battle, const Actor& player) {
    std::uint32_t holder = 0;
    bool two = false;
    const auto note = [&](std::uint32_t chain) {
        two = two || (holder != 0 && holder != chain);
        holder = chain;
    };
    for (Index i = 0; i < battle.enemies.size(); ++i) {
        const combat::Fighter& fighter = battle.enemies.fighters[i];
        if (fighter.run.target == player.id && holds_slot(fighter, *battle.enemies.kinds[i])) {
            note(fighter.run.id);
        }
    }
    for (const combat::DetachedAttack& detached : battle.fight.detached) {
        if (detached.site.target == player.id && holds_slot(detached)) {
            note(detached.by.chain);
        }
    }
    return two;
}

std::string_view fault_of_fight(const Battle& battle) {
    const combat::Fight& fight = battle.fight;
    if (!std::ranges::is_sorted(fight.minions, {}, &combat::Minion::founder) || !fight.births.empty()) {
        return "the minions are out of order";
    }
    if (std::ssize(fight.minions) > combat::max_minions || fight.areas.size() > combat::max_areas ||
        fight.detached.size() > combat::max_detached_attacks) {
        return "there are too many minions, areas or detached attacks";
    }
    if (!std::ranges::is_sorted(fight.enemies_done) ||
        !std::ranges::is_sorted(fight.respites, {}, &combat::Respite::order)) {
        return "the records of who has been hit are out of order";
    }
    const auto unwarned = [](const combat::Area& area) {
        return area.opens - area.launch.starts < defs::shortest_telegraph;
    };
    return std::ranges::any_of(fight.areas, unwarned) ? "an area had too short a telegraph" : "";
}

} // namespace

std::string broken_invariant(const Battle& battle) {
    const auto in_words = [&](std::string_view who, ActorId id, std::string_view fault) {
        return "on tick " + std::to_string(battle.now.count) + " " + std::string(who) + " " +
               std::to_string(index_of(id)) + " " + std::string(fault);
    };
    for (Index i = 0; i < battle.enemies.size(); ++i) {
        for (const std::string_view fault :
             {fault_of_enemy(battle, i), fault_of_overlays(battle, i), fault_of_copies(battle, i)}) {
            if (!fault.empty()) {
                return in_words(battle.enemies.kinds[i]->id, battle.enemies.bodies.id[i], fault);
            }
        }
    }
    for (const Actor& player : battle.player_actors) {
        if (faces_two_uninterruptibles(battle, player)) {
            return in_words("player", player.id, "faces two uninterruptible telegraphs");
        }
    }
    if (std::ranges::count_if(battle.enemies.fighters, &combat::Fighter::alive) != battle.enemies.living) {
        return "the living are miscounted";
    }
    return std::string(fault_of_fight(battle));
}

} // namespace skerry::enemy
