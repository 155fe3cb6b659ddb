#pragma once

#include "tests/bench/census.hpp"
#include "tests/bench/scene.hpp"

#include <DetourCrowd.h>

#include <memory>

namespace skerry::bench {

/// DetourCrowd in its fastest mode, with a scene's enemies: a flat mesh, velocities in place of paths,
/// separation on and obstacle avoidance off. In an idle scene they have nowhere to go.
class DetourPeer {
public:
    /// Its proximity grid takes four entries for each agent, and numbers them in 16 bits. Past this it loses
    /// neighbours.
    static constexpr int most_agents = 16384;

    /// The scene is at tick 0.
    explicit DetourPeer(const Scene& scene);

    /// Gives the CPU time of `dtCrowd::update` alone, in nanoseconds: choosing the velocities is not counted.
    std::int64_t step(Ticks time = one_tick);
    std::vector<Figure> figures() const;

private:
    void add_agent(const enemy::defs::Enemy& kind, Vec2 at);
    void steer();

    const Scene* scene_;
    Ticks now_;
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> mesh_;
    std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd_;
    std::vector<std::size_t> targets_; ///< For each agent, the player that was nearest at the start.
};

} // namespace skerry::bench
