#pragma once

#include "server/enemy/battle.hpp"
#include "server/sim/campaign/state.hpp"
#include "server/sim/land/docking.hpp"
#include "server/sim/players.hpp"
#include "server/sim/simulation.hpp"

namespace skerry::sim {

/// The whole state of the game: a battle, with the players who fight it and the land that it is fought on.
struct World : Battle {
    std::shared_ptr<const content::Content> content; ///< The battle's definitions are a part of it.
    std::uint32_t epoch = 0;
    std::vector<Player> players; ///< By seat.
    land::Docking docking;
    campaign::State campaign;
    gear::PurchaseSet owned;
    gear::State gear;

    // One pass of a tick leaves these for a later one.
    std::vector<Moment> moments;
    std::vector<Damage> commanded_hits;
    std::vector<Swing> swings;
    std::vector<combat::PlayerCombatant> combatants;

    const content::Tuning& tuning() const { return content->tuning; }
};

} // namespace skerry::sim
