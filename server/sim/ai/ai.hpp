#pragma once

#include "server/sim/ai/dormancy.hpp"
#include "server/sim/ai/self.hpp"
#include "server/sim/combat/boundary.hpp"
#include "shared/world/event.hpp"

#include <span>
#include <vector>

namespace skerry::sim::ai {

/// A decision that has not been acted on yet.
struct Choice {
    content::BehaviorId behavior = content::BehaviorId::none;
    bool fresh = true; ///< Newly chosen, and not the running one going on.
    ActorId subject{};
    combat::AttackOrder order;
    bool held_back = false; ///< Only the telegraph cap kept it from an attack.
};

/// A choice that waits to hear whether it gets its target's slot.
struct Petition {
    Index enemy = 0;
    Choice choice;
};

/// What the AI may change: its minds, where bodies face and mean to go, and combat through its boundary.
struct Controls {
    std::span<Mind> minds;
    std::span<Wakefulness> wakefulness;
    std::span<Angle> facings;
    std::span<motion::Intent> intents;
    combat::Boundary boundary;
    motion::Navigator& navigator;
    std::vector<Petition>& petitions;
    std::vector<world::Event>& events;
};

/// Before bodies move: each enemy perceives, chooses a behavior and steers.
void think(const Senses& senses, Controls& controls);

/// After bodies move: an enemy that bumped into one of the other team may swing at it.
void strike_contacts(const Senses& senses, Controls& controls);

/// After combat: minds follow what it did to them.
void react(const Senses& senses, Controls& controls, std::span<const combat::Notice> notices);

} // namespace skerry::sim::ai
