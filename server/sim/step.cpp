#include "server/sim/animation.hpp"
#include "server/sim/combat/attacks.hpp"
#include "server/sim/combat/resolve.hpp"
#include "server/sim/world.hpp"

#include <variant>

namespace skerry::sim {
namespace {

struct CommandApplier {
    World* world;

    void operator()(const Join& command) const { join(*world, command); }
    void operator()(const Leave& command) const { leave(*world, command); }
    void operator()(const Damage& command) const { world->fight.commanded_hits.push_back(command); }
    void operator()(const Reload& command) const { land::reload(*world, command.content); }
    void operator()(const Depart& /*command*/) const { world->docking.dismissed = true; }
    void operator()(const Spawn& command) const {
        if (index_of(command.enemy) < world->content->enemies.size()) {
            spawn(*world, {.archetype = command.enemy, .at = command.at, .facing = command.facing});
        }
    }
};

void apply_commands(World& world, std::span<const Command> commands) {
    for (const Command& command : commands) {
        std::visit(CommandApplier{&world}, command);
    }
}

ai::Controls controls_of(World& world) {
    Enemies& enemies = world.enemies;
    return {enemies.minds,           enemies.wakefulness, enemies.facings, enemies.intents,
            combat::Boundary(world), world.navigator,     world.petitions, world.events};
}

void run_ai(World& world) {
    survey(world);
    ai::Controls controls = controls_of(world);
    ai::think(senses_of(world), controls);
}

void move_enemies(World& world) {
    const content::EnemyAi& tuning = world.tuning().ai;
    combat::drive_attackers(world);
    move_crowd(world.enemies.bodies, world.enemies.intents, surroundings(world),
               {tuning.separation_radius, tuning.crowd_slide}, world.neighbours);
    ai::Controls controls = controls_of(world);
    ai::strike_contacts(senses_of(world), controls);
}

void run_combat(World& world) {
    combat::resolve(world);
    tend_players(world);
    survey(world);
    ai::Controls controls = controls_of(world);
    ai::react(senses_of(world), controls, world.fight.notices);
    world.fight.notices.clear();
    animate(world);
}

void validate([[maybe_unused]] const World& world) {
#ifdef SKERRY_VALIDATE
    if (const std::string broken = broken_invariant(world); !broken.empty()) {
        core::invariant_broken(broken.c_str(), __FILE__, __LINE__);
    }
#endif
}

} // namespace

std::span<const world::Event> step(World& world, const TickInput& input, const PassListener& after) {
    const auto run = [&](Pass pass, auto work, const auto&... arguments) {
        work(world, arguments...);
        if (after) {
            after(pass);
        }
    };
    world.now += one_tick;
    world.events.clear();

    run(Pass::players, apply_commands, input.commands);
    run(Pass::players, move_players, input.inputs);
    run(Pass::ai, run_ai);
    run(Pass::movement, move_enemies);
    run(Pass::combat, run_combat);
    run(Pass::land, land::run);
    run(Pass::movement, tidy_enemies);

    validate(world);
    return world.events;
}

} // namespace skerry::sim
