#include "tests/horde/brawl.hpp"

#include "tests/bench/scene.hpp"

#include <map>

namespace skerry::test {
namespace {

/// Loading takes longer than most brawls do.
const scenario::Scenario& mixed_scene_of(int enemies) {
    static std::map<int, scenario::Scenario> scenes;
    if (!scenes.contains(enemies)) {
        scenes[enemies] =
            scenario::load_text(bench::scenario_text(bench::SceneKind::mixed, enemies)).scenario.value();
    }
    return scenes[enemies];
}

} // namespace

Brawl::Brawl(int enemies)
    : scenario_(mixed_scene_of(enemies)), world_(sim::make_world(scenario_.content, scenario_.setup)) {}

void Brawl::meddle() {
    const enemy::Enemies& enemies = world_->enemies;
    const enemy::Index i = random_.below(enemies.size());
    sim::Damage damage{enemies.bodies.id[i], Seat{}, enemies.fighters[i].vitals.max_hp / 3};
    sim::Spawn spawn{.enemy = enemies.tags[i].archetype, .at = enemies.bodies.at[i]};
    switch (random_.below(8)) {
    case 0: damage.inflicts = world::Status::charm; break;
    case 1: damage.inflicts = world::Status::poison; break;
    case 2: damage.inflicts = world::Status::freeze; break;
    case 3:
        damage.amount *= 9;
        put_on(spawn.overlays,
               enemy::defs::shared_overlay(random_.below(std::ssize(world_->content->overlays))),
               *world_->content);
        input_.commands.emplace_back(spawn);
        break;
    default: break;
    }
    input_.commands.emplace_back(damage);
}

std::span<const world::Event> Brawl::step() {
    input_ = {};
    const Ticks now = world_->now + one_tick;
    for (std::size_t i = 0; i < scenario_.players.size(); ++i) {
        const auto seat = static_cast<Seat>(i);
        if (now == one_tick) {
            input_.commands.emplace_back(scenario_.players[i].join(seat));
        }
        world::Input input{.view_tick = meddles ? now - Ticks{static_cast<std::int32_t>(i)} : sim::no_lag};
        input.aim = random_.angle();
        input.dodge = random_.below(8) == 0;
        input.strike = meddles && i % 4 == 0;
        input.cast = meddles && i % 4 == 1;
        input.technique = static_cast<world::TechniqueId>(
            random_.below(static_cast<std::int64_t>(world_->content->player_techniques)));
        input_.inputs.push_back({seat, input});
    }
    for (std::size_t k = 0; meddles && k <= world_->enemies.size() / 256; ++k) {
        meddle();
    }
    return sim::step(*world_, input_);
}

} // namespace skerry::test
