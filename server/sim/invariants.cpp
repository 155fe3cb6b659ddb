#include "server/sim/world.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace skerry::sim {
namespace {

bool phase_matches_stage(world::Phase phase, combat::Stage stage) {
    switch (phase) {
    case world::Phase::telegraph: return stage == combat::Stage::telegraph;
    case world::Phase::active: return stage == combat::Stage::active;
    case world::Phase::recovery: return stage == combat::Stage::recovery;
    case world::Phase::hurt: return stage == combat::Stage::hurt;
    case world::Phase::dead: return stage == combat::Stage::dead;
    default: return stage == combat::Stage::free;
    }
}

/// Whether it is listed in the grid, and any overlap that it is in is one that it is working out of.
std::string_view fault_among_bodies(const motion::Bodies& bodies, Index i) {
    bool listed = false;
    bool stuck = false;
    bodies.grid.near(bodies.at[i], bodies.half_size[i], [&](Index other) {
        listed = listed || other == i;
        stuck = stuck || (other != i && bodies.unsettled[i] == 0 && bodies.blocks_enemies(i) &&
                          bodies.blocks_enemies(other) &&
                          world::overlap(bodies.at[i], bodies.at[other],
                                         bodies.half_size[i] + bodies.half_size[other]));
    });
    if (!listed) {
        return "is missing from the grid";
    }
    return stuck ? "has gained an overlap" : "";
}

std::string_view fault_of_enemy(const World& world, Index i) {
    const motion::Bodies& bodies = world.enemies.bodies;
    const combat::Fighter& fighter = world.enemies.fighters[i];
    if (world.table.find(bodies.id[i]) != i) {
        return "is not where the table says";
    }
    if (fighter.vitals.hp < 0 || fighter.vitals.hp > fighter.vitals.max_hp ||
        fighter.alive() != (fighter.vitals.hp > 0)) {
        return "has impossible health";
    }
    if (!phase_matches_stage(world.enemies.minds[i].phase, fighter.stage)) {
        return "is in one phase for the AI and another for combat";
    }
    if (fighter.alive() && !world.map.fits(bodies.at[i], bodies.half_size[i], bodies.barriers(i))) {
        return "is in a wall, in water or on home";
    }
    if (fighter.alive() && fighter.stage != combat::Stage::active &&
        bodies.solidity[i] != motion::Solidity::solid) {
        return "is not solid, outside a charge or a leap";
    }
    if (!fighter.at_ease() && world.enemies.engaged[i] == 0) {
        return "is left out of combat's passes";
    }
    if (fighter.alive() && fighter.vitals.hp < fighter.vitals.max_hp && world.enemies.wounded[i] == 0) {
        return "is hurt, and healers would pass it over";
    }
    if (fighter.attacking() && world.now > fighter.run.ends) {
        return "has outlasted its attack";
    }
    return fault_among_bodies(bodies, i);
}

std::string_view fault_of_player(const World& world, const Player& player) {
    if (player.vitals.hp < 0 || player.vitals.hp > player.vitals.max_hp) {
        return "has impossible health";
    }
    if (player.view_tick > world.now || player.view_tick < world.now - world::max_view_lag) {
        return "has a view tick out of bounds";
    }
    if (!world.map.fits(player.motion.at, world.tuning().player.rules.half_size, world::blocks_player)) {
        return "is in a wall or in water";
    }
    int slots = 0;
    for (Index i = 0; i < world.enemies.size(); ++i) {
        const combat::Fighter& fighter = world.enemies.fighters[i];
        const bool aims_at_them =
            fighter.stage == combat::Stage::telegraph && fighter.run.target == player.id;
        slots += aims_at_them && !combat::attack_of(*world.enemies.kinds[i], fighter.run.attack).interruptible
                     ? 1
                     : 0;
    }
    return slots > 1 ? "faces two uninterruptible telegraphs" : "";
}

} // namespace

std::string broken_invariant(const World& world) {
    const auto in_words = [&](std::string_view who, ActorId id, std::string_view fault) {
        return "on tick " + std::to_string(world.now.count) + " " + std::string(who) + " " +
               std::to_string(index_of(id)) + " " + std::string(fault);
    };
    for (Index i = 0; i < world.enemies.size(); ++i) {
        if (const std::string_view fault = fault_of_enemy(world, i); !fault.empty()) {
            return in_words(world.enemies.kinds[i]->id, world.enemies.bodies.id[i], fault);
        }
    }
    for (const Player& player : world.players) {
        if (const std::string_view fault = player.present ? fault_of_player(world, player) : "";
            !fault.empty()) {
            return in_words("player", player.id, fault);
        }
    }
    if (std::ranges::count_if(world.enemies.fighters, &combat::Fighter::alive) != world.enemies.living) {
        return "the living are miscounted";
    }
    return {};
}

} // namespace skerry::sim
