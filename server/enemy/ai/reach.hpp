#pragma once

#include "server/enemy/ai/self.hpp"

// Whether an enemy can get at an opponent. Giving up a fight, turning to another opponent and withholding
// damage all ask here, so that they agree. Nothing in this file changes anything or searches for a path.

namespace skerry::enemy::ai {

enum class Reach : std::uint8_t {
    clear,   ///< Its body has a straight lane to the target, or an attack can land from where it stands.
    delayed, ///< It is on a path round terrain, or is waiting its turn.
    barred,  ///< The target is unreachable.
};

/// How the enemy stands toward its own target, given the way in which it is moving.
Reach reach_to_target(const Self& self, const Actor& target);

/// Why the enemy may not pursue that opponent at all: `home`, `beyond_leash`, or else `none`.
inline world::Reason out_of_bounds(const Self& self, const Actor& opponent) {
    if (opponent.sheltered) {
        return world::Reason::home;
    }
    return beyond_leash(self, opponent) ? world::Reason::beyond_leash : world::Reason::none;
}

/// Whether terrain leaves the enemy a plain way to get at that opponent: an attack that lands from here, a
/// straight walk, or a step round a small obstacle.
bool within_reach(const Self& self, const Actor& opponent);

/// The player, other than its target, whose body stopped the enemy's last move; or null.
const Actor* blocker_of(const Self& self);

/// Why the enemy could not hit that opponent back where they stand; `none` if it could.
world::Reason why_no_answer(const Self& self, const Actor& opponent);

/// Why the enemy must let go of its target now; `none` if it need not.
world::Reason reason_to_give_up(const Self& self);

} // namespace skerry::enemy::ai
