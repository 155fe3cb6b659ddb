#include "server/sim/gear/powers.hpp"

#include <variant>

namespace skerry::sim {
namespace {

struct CommandApplier {
    World* world;

    void operator()(const Join& command) const { join(*world, command); }
    void operator()(const Leave& command) const { leave(*world, command); }
    void operator()(const Damage& command) const { world->commanded_hits.push_back(command); }
    void operator()(const Reload& command) const { land::reload(*world, command.content); }
    void operator()(const Depart& /*command*/) const { world->docking.dismissed = true; }
    void operator()(const Ask& command) const { campaign::answer(*world, command); }
    void operator()(const KeepBack& command) const { world->campaign.kept_back = command.amount; }
    void operator()(const Spawn& command) const {
        if (index_of(command.enemy) < world->content->enemies.size() &&
            can_wear(*world->content, world->content->enemy(command.enemy), command.overlays)) {
            spawn(*world, {.archetype = command.enemy,
                           .at = command.at,
                           .facing = command.facing,
                           .overlays = command.overlays});
        }
    }
};

void apply_commands(World& world, std::span<const Command> commands) {
    world.campaign.notices.clear();
    for (const Command& command : commands) {
        std::visit(CommandApplier{&world}, command);
    }
}

void survey_players(World& world) {
    survey(world, combatants(world));
}

void run_ai(World& world) {
    think(world, combatants(world));
}

void run_combat(World& world) {
    begin_combat(world);
    wear_player_statuses(world);
    deliver_attacks(world);
    gear::run_pulses(world);
    judge_players(world);
    tend_players(world);
    end_combat(world, combatants(world));
}

void run_land(World& world) {
    land::run(world);
    gear::refit(world);
    gear::answer_events(world);
    // This comes last, because gear may have just stood somebody up again.
    hasten_waking(world);
}

void validate([[maybe_unused]] const World& world) {
#ifdef SKERRY_VALIDATE
    if (const std::string broken = broken_invariant(world); !broken.empty()) {
        core::invariant_broken(broken.c_str(), __FILE__, __LINE__);
    }
#endif
}

} // namespace

void employ(World& world, const core::Crew& crew) {
    world.crew = &crew;
}

std::span<const world::Event> step(World& world, const TickInput& input, const PassListener& after) {
    const auto run = [&](Pass pass, auto work, const auto&... arguments) {
        work(world, arguments...);
        if (after) {
            after(pass);
        }
    };
    begin_tick(world);
    run(Pass::players, apply_commands, input.commands);
    run(Pass::players, move_players, input.inputs);
    // The AI surveys for itself, so this is only for a listener that asks an enemy for its reasons.
    if (after) {
        run(Pass::survey, survey_players);
    }
    run(Pass::ai, run_ai);
    run(Pass::movement, move_enemies);
    run(Pass::combat, run_combat);
    run(Pass::land, run_land);
    run(Pass::movement, tidy_enemies);

    validate(world);
    return world.events;
}

} // namespace skerry::sim
