#pragma once

#include "server/content/behavior.hpp"
#include "server/sim/actors.hpp"

namespace skerry::sim {
struct World;
}

namespace skerry::sim::combat {

struct AttackOrder {
    content::AttackId attack = content::AttackId::none;
    ActorId target{};
};

/// The two ways in which AI may change combat. Everything else of combat that AI can name is const.
class Boundary {
public:
    explicit Boundary(World& world) : world_(&world) {}

    /// False if combat refuses: the enemy is busy or unable, the attack is not ready, or the slot is taken.
    bool enter_telegraph(Index enemy, AttackOrder order);

    /// Heals it to full and lifts its statuses.
    void leash_reset(Index enemy);

private:
    World* world_;
};

} // namespace skerry::sim::combat
