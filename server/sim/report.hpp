#pragma once

#include "server/sim/simulation.hpp"
#include "shared/world/shape.hpp"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// The world in exact figures, for traces, expectations and tests. Pointers and views last as long as the
// world's content.

namespace skerry::sim {

struct PlayerReport {
    Seat seat{};
    ActorId id{};
    Vec2 at;
    Angle facing;
    std::int32_t hp = 0;
    world::Stance stance{};
    world::StatusSet statuses;
    std::int32_t haul = 0;
    bool ready = false;
    Ticks view_tick;
};

struct EnemyReport {
    std::uint32_t index = 0; ///< In spawn order within the docking, from 0.
    ActorId id{};
    const enemy::defs::Enemy* definition = nullptr;
    Vec2 at;
    Length height = 0;
    Angle facing;
    Vec2 post;
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    world::Phase phase{};
    std::string_view clip; ///< Empty when the rig has none for it.
    std::int32_t anim_frame = 0;
    const enemy::defs::Behavior* behavior = nullptr;
    const enemy::defs::Attack* attack = nullptr; ///< While attacking.
    ActorId target{}; ///< Its attack's while attacking, and otherwise its opponent.
    ActorId leader{};
    ActorId blocked_by{}; ///< The first body that this tick's move touched.
    world::StatusSet statuses;
    bool elite = false;
    bool berserk = false;
    bool held_back = false;                 ///< By the telegraph cap.
    std::vector<std::string_view> overlays; ///< The names of those that are in effect.
};

struct ProjectileReport {
    ActorId owner{};
    Vec2 at;
    Length height = 0;
    bool lobbed = false;
};

struct Report {
    Ticks tick;
    std::uint32_t epoch = 0; ///< Rises with each docking and reload.
    std::uint32_t cycle = 0;
    const content::Land* land = nullptr;
    std::int64_t bank = 0;
    std::vector<PlayerReport> players; ///< Those in the world, by seat.
    std::vector<EnemyReport> enemies;  ///< By index. A removed enemy is left out.
    std::vector<ProjectileReport> projectiles;
    std::vector<bool> rooms_shut;
    const enemy::defs::Definitions* definitions =
        nullptr; ///< For the names of overlays and triggers in events.
};

Report report(const World& world);

/// The tick that `step` last ran; 0 before the first.
Ticks tick_of(const World& world);
std::uint32_t epoch_of(const World& world);
std::size_t count_living(const World& world);
std::optional<PlayerReport> report_player(const World& world, Seat seat);
/// The enemy with that index in spawn order; none if there has not been one.
ActorId enemy_with_index(const World& world, std::uint32_t index);

} // namespace skerry::sim
