#pragma once

#include "server/sim/report.hpp"
#include "shared/core/result.hpp"

#include <string>

// Enemies' decisions, in words.

namespace skerry::lab {

/// Its state, its target, and the verdict on each behavior, in lines. The error lists the enemies that there
/// are.
Result<std::string> account_of(const sim::World& world, ActorId enemy);

/// One tick as it was recorded, and as it goes with edited data. Enemies are paired in spawn order.
class Comparison {
public:
    Comparison(const sim::World& before, const sim::World& after);

    /// Lines about the first enemy whose phase, behavior, attack or target differs; empty if none does.
    std::string changed_decision() const;
    /// A phrase about the first difference in health, place, statuses or haul; empty if there is none. Only
    /// for worlds in which no decision differs.
    std::string changed_outcome() const;

private:
    const sim::World* before_world_;
    const sim::World* after_world_;
    sim::Report before_;
    sim::Report after_;
};

} // namespace skerry::lab
