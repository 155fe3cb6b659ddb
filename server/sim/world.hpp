#pragma once

#include "server/sim/ai/ai.hpp"
#include "server/sim/combat/fight.hpp"
#include "server/sim/enemies.hpp"
#include "server/sim/land/docking.hpp"
#include "server/sim/motion/crowd.hpp"
#include "server/sim/players.hpp"
#include "server/sim/simulation.hpp"

#include <memory>
#include <vector>

namespace skerry::sim {

/// The whole state of the game. AI and motion are never given it: they get the parts that they may touch.
struct World {
    std::shared_ptr<const content::Content> content;
    Ticks now;
    std::uint32_t epoch = 0;
    world::TileMap map; ///< With its gates as they are now.
    ActorTable table;
    std::vector<Player> players; ///< By seat.
    Enemies enemies;
    combat::Fight fight;
    land::Docking docking;

    // Derived from the above by `survey`.
    std::vector<Actor> player_actors;
    std::vector<world::Body> player_bodies;
    std::vector<Index> charmed;
    bool all_players_standing = false;

    // Working storage, kept so that a steady tick allocates nothing.
    std::vector<world::Event> events;
    std::vector<ai::Petition> petitions;
    motion::Neighbours neighbours;
    motion::Navigator navigator;

    const content::Tuning& tuning() const { return content->tuning; }
    void emit(const world::Event& event) { events.push_back(event); }
};

/// Brings up to date what AI and motion are shown of the players, and who is charmed.
void survey(World& world);

ai::Senses senses_of(const World& world);

inline motion::Surroundings surroundings(const World& world) {
    return {world.map, world.player_bodies};
}

} // namespace skerry::sim
