#include "tests/bench/detour.hpp"

#include "server/sim/world.hpp"
#include "tests/bench/cpu_clock.hpp"
#include "tests/bench/floor_mesh.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace skerry::bench {
namespace {

constexpr float query_range = 1.2F;
constexpr float agent_height = 2;

float in_u(Length length) {
    return static_cast<float>(core::to_u(length));
}

} // namespace

DetourPeer::DetourPeer(const Scene& scene)
    : scene_(&scene), mesh_(dtAllocNavMesh(), dtFreeNavMesh), crowd_(dtAllocCrowd(), dtFreeCrowd) {
    const enemy::Enemies& enemies = scene.world().enemies;
    lay_floor(*mesh_, scene.world().map);
    const Length largest = std::ranges::max(enemies.bodies.half_size);
    SKERRY_ASSERT(crowd_->init(static_cast<int>(enemies.size()), in_u(largest), mesh_.get()));
    // They are added in the order of Skerry's arrays, so that neither side has the better order in memory.
    for (enemy::Index i = 0; i < enemies.size(); ++i) {
        add_agent(*enemies.kinds[i], enemies.bodies.at[i]);
    }
}

void DetourPeer::add_agent(const enemy::defs::Enemy& kind, Vec2 at) {
    // Enough to reach any velocity within a tick, as an enemy does.
    constexpr float acceleration = 1000;
    const dtCrowdAgentParams agent{.radius = in_u(kind.half_size),
                                   .height = agent_height,
                                   .maxAcceleration = acceleration,
                                   .maxSpeed = in_u(kind.speed.per_second),
                                   .collisionQueryRange = query_range,
                                   .pathOptimizationRange = query_range,
                                   .separationWeight = 2,
                                   .updateFlags = DT_CROWD_SEPARATION};
    const int index = crowd_->addAgent(std::array{in_u(at.x), 0.0F, in_u(at.y)}.data(), &agent);
    SKERRY_ASSERT(index >= 0 && crowd_->getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING);
    targets_.push_back(
        std::ranges::min(std::views::iota(std::size_t{0}, scene_players), {},
                         [&](std::size_t player) { return length(scene_->course(player, {}) - at); }));
}

void DetourPeer::steer() {
    std::array<Vec2, scene_players> players;
    for (std::size_t player = 0; player < scene_players; ++player) {
        players[player] = scene_->course(player, now_);
    }
    for (int i = 0; i < std::ssize(targets_); ++i) {
        const dtCrowdAgent& agent = *crowd_->getAgent(i);
        const float x = in_u(players[targets_[i]].x) - agent.npos[0];
        const float z = in_u(players[targets_[i]].y) - agent.npos[2];
        const float scale = agent.params.maxSpeed / std::max(std::sqrt(x * x + z * z), agent.params.radius);
        crowd_->requestMoveVelocity(i, std::array{x * scale, 0.0F, z * scale}.data());
    }
}

std::int64_t DetourPeer::step(Ticks time) {
    if (!is_idle(scene_->kind())) {
        steer();
    }
    now_ += time;
    const std::int64_t start = cpu_nanoseconds();
    crowd_->update(static_cast<float>(time.seconds()), nullptr);
    return cpu_nanoseconds() - start;
}

std::vector<Figure> DetourPeer::figures() const {
    std::vector<Figure> figures;
    for (int i = 0; i < std::ssize(targets_); ++i) {
        const dtCrowdAgent& agent = *crowd_->getAgent(i);
        figures.push_back({agent.npos[0], agent.npos[2], agent.params.radius});
    }
    return figures;
}

} // namespace skerry::bench
