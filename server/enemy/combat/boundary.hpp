#pragma once

#include "server/enemy/actors.hpp"
#include "server/enemy/defs/behavior.hpp"

namespace skerry::enemy {
struct Battle;
}

namespace skerry::enemy::combat {

struct AttackOrder {
    defs::AttackId attack = defs::AttackId::none;
    ActorId target{};
};

/// The two ways in which AI may change combat. Everything else of combat that AI can name is const.
class Boundary {
public:
    explicit Boundary(Battle& battle) : battle_(&battle) {}

    /// False if combat refuses: the enemy is busy or unable, the attack is not ready, or the slot is taken.
    bool enter_telegraph(Index enemy, AttackOrder order);

    /// Heals it to full and lifts its statuses. The reason is only reported.
    void leash_reset(Index enemy, world::Reason reason = {});

private:
    Battle* battle_;
};

} // namespace skerry::enemy::combat
