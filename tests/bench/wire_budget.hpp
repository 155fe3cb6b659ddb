#pragma once

#include "shared/replica/pacing/staleness.hpp"
#include "tests/bench/scene.hpp"

namespace skerry::bench {

struct BudgetCase {
    int clients = 8; ///< They take the scene's players in turn, and join within the first second.
    int kilobits = 512;
    int loss_percent = 0;
};

/// What clients get from a byte budget, and what that costs. Times and rates are the worst client's.
struct WireBudget {
    double screen_seconds = 0; ///< From joining until it has exactly every enemy that the widest zoom shows.
    double all_seconds = 0;    ///< Until it has every enemy that was there when it joined.
    double kilobits = 0;       ///< A second, over the whole run.
    double worst_stale_seconds = 0; ///< Of any enemy that it has heard of, on any tick.
    /// The longest that it has shown an enemy on the usual screen that was gone, or over 8 u away.
    double ghost_seconds = 0;
    replica::Staleness staleness; ///< Of all the ticks after it has every enemy.
    double history_ms = 0;        ///< The CPU time of a tick, for what the clients share.
    double senders_ms = 0;        ///< And for all their senders together.
    double p99_ms = 0;            ///< Of the two together, with the joins.
    double client_ms = 0;         ///< One client's decoding, and the upkeep of its state.
};

/// Plays 30 s of the scene to clients with round trips of 100 ms and more. Two of them are examined.
WireBudget wire_budget(SceneKind kind, int enemies, const BudgetCase& terms);

} // namespace skerry::bench
