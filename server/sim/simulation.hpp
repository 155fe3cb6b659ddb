#pragma once

#include "server/content/content.hpp"
#include "server/sim/progress.hpp"
#include "server/sim/tick_input.hpp"
#include "shared/core/crew.hpp"
#include "shared/world/event.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

// The whole interface of the simulation. It has no clock, socket, file, log or global.

namespace skerry::sim {

struct World;

struct WorldDeleter {
    void operator()(World* world) const;
};
using WorldPtr = std::unique_ptr<World, WorldDeleter>;

/// Where a world starts. It says nothing of enemies, which are always derived.
struct Setup {
    std::uint64_t seed = 0;
    std::uint32_t cycle = 0;
    world::Difficulty difficulty{};
    std::string land;            ///< The id of the only land to dock; empty to let the party choose.
    std::vector<Vec2> harvested; ///< The nodes of this docking that are gone.
    std::int64_t bank = 0;
    Progress progress;
    std::int64_t kept_back = 0; ///< The part of the bank that is kept for friends who are away.
};

/// The land that a world with this setup starts on.
const content::Land& land_for(const content::Content& content, const Setup& setup);

/// A world at tick 0, with its land docked and its guards placed.
WorldPtr make_world(std::shared_ptr<const content::Content> content, const Setup& setup);

/// From now on, `crew` shares the work on this world, and must outlive it. No result depends on the crew.
void employ(World& world, const core::Crew& crew);

/// The parts of a tick. After `survey`, the world is exactly as the AI is about to judge it.
enum class Pass : std::uint8_t { players, survey, ai, movement, combat, land };

/// Is told as each pass ends, so that a profiler with a clock can stand outside.
using PassListener = std::function<void(Pass)>;

/// Advances one tick. The events last until the next call.
std::span<const world::Event> step(World& world, const TickInput& input, const PassListener& after = {});

/// Covers all the state that a later tick can depend on.
std::uint64_t state_hash(const World& world);

/// The first invariant that the world breaks, in words; empty if it breaks none.
std::string broken_invariant(const World& world);

} // namespace skerry::sim
