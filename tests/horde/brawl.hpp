#pragma once

#include "server/scenario/scenario.hpp"
#include "server/sim/world.hpp"

namespace skerry::test {

/// The benchmark's `mixed` scene, with more going on. Its players lag, strike, cast and dodge, and enemies
/// everywhere are hurt, charmed, killed and spawned with affixes.
class Brawl {
public:
    explicit Brawl(int enemies);

    /// Without this, its players only dodge, and nothing else is done to the enemies.
    bool meddles = true;

    std::span<const world::Event> step();
    sim::World& world() { return *world_; }

private:
    void meddle();

    scenario::Scenario scenario_;
    sim::WorldPtr world_;
    sim::TickInput input_;
    Random random_{5};
};

} // namespace skerry::test
