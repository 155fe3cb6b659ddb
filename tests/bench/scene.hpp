#pragma once

#include "server/scenario/scenario.hpp"
#include "shared/core/ids.hpp"

#include <span>
#include <string>
#include <vector>

namespace skerry::bench {

enum class SceneKind : std::uint8_t {
    open,       ///< Rushers, before they converge on the players.
    horde,      ///< The same, after they have packed.
    mixed,      ///< Many kinds among walls, in the thick of the fight.
    idle,       ///< Guards, with the players far away.
    idle_mixed, ///< Many kinds among walls, with the players far away.
    heap,       ///< Rushers who all start on one point.
    summoners,  ///< Summoners who do, and all call at once.
    splitters,  ///< Slimes who do, and are killed and replaced there all the time.
    heaps,      ///< Rushers who start in many small heaps, side by side.
    crush,      ///< Rushers who start on a lattice so fine that each overlaps its neighbours.
};
constexpr auto names_of(SceneKind /*tag*/) {
    return core::names("open", "horde", "mixed", "idle", "idle_mixed", "heap", "summoners", "splitters",
                       "heaps", "crush");
}

constexpr bool is_mixed(SceneKind kind) {
    return kind == SceneKind::mixed || kind == SceneKind::idle_mixed;
}
constexpr bool is_idle(SceneKind kind) {
    return kind == SceneKind::idle || kind == SceneKind::idle_mixed;
}
constexpr bool is_pile_up(SceneKind kind) {
    return kind >= SceneKind::heap;
}

/// `crush` lists its enemies one by one, and a scenario's file has room for only so many.
constexpr int most_enemies_in(SceneKind kind) {
    return kind == SceneKind::crush ? 32768 : static_cast<int>(core::max_living_enemies);
}

constexpr std::size_t scene_players = 8;

/// The scene as a scenario file, which `skerry-server --scenario` can host. It leaves out what `Scene::step`
/// does.
std::string scenario_text(SceneKind kind, int enemies);

/// Enemies at 8 square u each, and 8 invulnerable, bodiless players who each walk a circle.
class Scene {
public:
    Scene(SceneKind kind, int enemies);

    /// The crew must outlive the scene.
    void employ(const core::Crew& crew);
    /// Back to tick 0.
    void restart();
    /// The ticks to let pass before measuring.
    Ticks lead_in() const;
    /// How long it then stays what its name says. To measure for longer, restart it.
    Ticks span() const;

    std::span<const world::Event> step(const sim::PassListener& after = {});

    SceneKind kind() const { return kind_; }
    const sim::World& world() const { return *world_; }
    /// All that the last step gave the simulation.
    const sim::TickInput& input() const { return input_; }
    /// Where a player is making for on a tick.
    Vec2 course(std::size_t player, Ticks tick) const;

private:
    void kill_and_replace();

    SceneKind kind_;
    const core::Crew* crew_ = &core::alone;
    scenario::Scenario scenario_;
    sim::WorldPtr world_;
    sim::TickInput input_;
};

} // namespace skerry::bench
