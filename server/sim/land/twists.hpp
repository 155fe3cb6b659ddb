#pragma once

#include "server/content/land_event.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::sim {
struct World;
}

namespace skerry::sim::land {

/// How far one of the land's events has got. Like the enemies, it is never saved.
struct EventProgress {
    enum class Stage : std::uint8_t { idle, waiting, acting };

    Stage stage{};
    std::int32_t begun = 0;
    std::int32_t ended = 0;
    std::int32_t followed = 0; ///< How many ends of the event that it follows it has seen.
    Ticks clock;               ///< While idle, the time toward its cue; while waiting, toward its delay.
    Ticks stirred_at;          ///< When it last began or was held. The latest gives the objective.
    Ticks danger_ends;
    Vec2 at;
    std::vector<std::int32_t> owed; ///< Of each of its kinds of enemy, how many have yet to appear.
    std::vector<ActorId> living;    ///< Its enemies, as of the last count.
    std::int32_t sent = 0;          ///< Since it was last idle.
};
SKERRY_FIELDS(EventProgress, stage, begun, ended, followed, clock, stirred_at, danger_ends, at, owed, living,
              sent)

// twists.cpp

/// Puts each of the docked land's events back to its start.
void reset_twists(World& world);

/// Runs the land's events. It reads this tick's harvests.
void run_twists(World& world);

/// What the land asks of the players just now; empty if nothing.
std::string objective(const World& world);

/// Whether an event is under way that will leave drops, or that another follows.
bool twist_is_unfinished(const World& world);

/// The first invariant that the land's events break; empty if they break none.
std::string_view fault_of_twists(const World& world);

// horde.cpp

/// Lets some of the enemies that the event owes appear. A horde takes a few seconds to arrive.
void send_enemies(World& world, const content::LandEvent& event, EventProgress& progress);

/// Now and then forgets the event's dead, and sets those that have lost their target on a player again.
void muster_enemies(World& world, EventProgress& progress);

} // namespace skerry::sim::land
