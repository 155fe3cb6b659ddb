#pragma once

#include "server/sim/report.hpp"
#include "shared/core/errors.hpp"

#include <string>

// These put enemies' decisions into words, for `skerry-lab explain` and `skerry-lab verify --data`.

namespace skerry::lab {

/// Describes an enemy's state, target and behaviors. If there is no such enemy, the error lists the others.
Result<std::string> explanation_of(const sim::World& world, ActorId enemy);

/// Compares a tick as recorded with the same tick under edited data. Enemies are paired in spawn order.
class Comparison {
public:
    Comparison(const sim::World& before, const sim::World& after);

    /// Describes the first enemy whose phase, behavior, attack or target differs. Gives "" if none does.
    std::string changed_decision() const;
    /// Describes the first difference in health, place, statuses or haul, or gives "" if there is none. Call
    /// this only when no decision differs.
    std::string changed_outcome() const;

private:
    const sim::World* before_world_;
    const sim::World* after_world_;
    sim::Report before_;
    sim::Report after_;
};

} // namespace skerry::lab
