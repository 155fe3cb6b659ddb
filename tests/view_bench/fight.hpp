#pragma once

#include "server/scenario/scenario.hpp"

#include <memory>

namespace skerry::view_bench {

/// A simulation whose players follow a script.
class Fight {
public:
    virtual ~Fight() = default;

    virtual std::span<const world::Event> step() = 0;
    virtual const sim::World& world() const = 0;
    /// What the player in seat 0 does at that time.
    virtual world::Input controls(Ticks now) const = 0;
};

/// An arena that fills the window at the widest zoom, where four players mow a horde that is kept up to
/// strength.
std::unique_ptr<Fight> melee();
/// The `horde` scene of skerry-bench.
std::unique_ptr<Fight> horde(int enemies);

} // namespace skerry::view_bench
