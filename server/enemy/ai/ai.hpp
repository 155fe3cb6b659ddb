#pragma once

#include "server/enemy/ai/dormancy.hpp"
#include "server/enemy/ai/self.hpp"
#include "server/enemy/combat/boundary.hpp"
#include "server/enemy/motion/flow_fields.hpp"
#include "shared/core/crew.hpp"
#include "shared/world/event.hpp"

#include <span>
#include <vector>

namespace skerry::enemy::ai {

/// The behavior and the attack that an enemy has picked, before it acts on them.
struct Choice {
    defs::BehaviorId behavior = defs::BehaviorId::none;
    bool fresh = true; ///< Newly chosen, and not the running one going on.
    ActorId subject{};
    combat::AttackOrder order;
    bool held_back = false; ///< Only the telegraph cap kept it from an attack.
};

/// A choice to attack, which the enemy acts on once everyone has thought.
struct PendingChoice {
    Index enemy = 0;
    Choice choice;
};

/// A search that was too long to make at once. Those of a tick are made in turn, while the allowance lasts.
struct PathRequest {
    Ticks turn; ///< Earlier for a longer wait and for a shorter search.
    ActorId id{};
    Index enemy = 0;
    Vec2 goal;
};

/// What enemies ask for as they think. The requests of a tick are answered together.
struct Requests {
    /// A player faces at most one uninterruptible telegraph at a time, which is called their slot.
    std::vector<PendingChoice> slots;
    std::vector<PathRequest> paths;
    std::vector<motion::FieldRequest> fields;
};

struct Reset {
    Index enemy = 0;
    world::Reason reason{};
};

/// All that one part of a horde would change outside its own minds. No two share a line of the cache.
struct alignas(64) Outbox {
    std::vector<world::Event> events;
    std::vector<Reset> resets;
    std::vector<PendingChoice> attacks;
    Requests requests;
};

/// Nothing in this outlasts a tick. It is kept so that a steady tick allocates nothing.
struct Workspace {
    Shortlists shortlists;
    std::vector<Outbox> outboxes;
    Requests requests;
};

/// What the AI may change: its minds, where bodies face and mean to go, and combat through its boundary.
struct Controls {
    std::span<Mind> minds;
    std::span<Wakefulness> wakefulness;
    std::span<Attention> attention;
    std::span<Angle> facings;
    std::span<motion::Intent> intents;
    combat::Boundary boundary;
    motion::Navigator& navigator;
    motion::FlowFields& flow_fields;
    Workspace& workspace;
    std::vector<world::Event>& events;
    const Repertoires& repertoires;
    const core::Crew& crew;
    bool shortcuts = true;
};

/// Before bodies move: each enemy perceives, chooses a behavior and steers.
void think(Senses senses, Controls& controls);

/// After bodies move: an enemy that bumped into one of the other team may swing at it.
void strike_contacts(const Senses& senses, Controls& controls);

/// After combat: minds follow what it did to them.
void react(const Senses& senses, Controls& controls, std::span<const combat::AiSignal> signals);

} // namespace skerry::enemy::ai
