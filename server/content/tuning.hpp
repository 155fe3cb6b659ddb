#pragma once

#include "shared/world/model.hpp"
#include "shared/world/player.hpp"

#include <array>
#include <cstdint>

// The game's figures. The values here are what a data file falls back to for a key that it leaves out.

namespace skerry::content {

struct EnemyAi {
    Length aggro_radius = 6000;
    Length leash_radius = 14000;
    Ticks de_aggro_time = Ticks::from_seconds(6);
    Length separation_radius = 1200;
    bool crowd_slide = true;
    std::array<Range<std::int32_t>, count_of<world::Band>> guard_density_by_band{{{0, 1}, {1, 2}, {2, 3}}};
};

/// The timings and factors that all enemies share.
struct EnemyRules {
    Ticks hurt_time = Ticks::from_seconds(0.3);
    Ticks dead_time = Ticks::from_seconds(1.5);
    Ratio run_speed{1500};
    Ratio sprint_speed{1500};
    Ticks provoked_time = one_second;           ///< Damage holds aggro for at least this long.
    Ticks target_hold = Ticks::from_seconds(5); ///< Before it turns on a new attacker.
    Ticks cornered_time = one_second;
    Ticks return_patience = Ticks::from_seconds(3);
    Length return_radius = one_u;
    Angle aimed_within = Angle::from_degrees(15);
    Ratio hide_range{1500}; ///< Of the reveal range.
    Range<Ticks> look_interval{Ticks::from_seconds(0.5), Ticks::from_seconds(4)};
    Range<Ticks> look_busy_time{Ticks::from_seconds(2), Ticks::from_seconds(7)};
    Length look_busy_range = 25000;
    Ratio look_busy_chance{300};
};

struct PlayerTuning {
    world::PlayerRules rules;
    std::int32_t defence = 0;
    Length high_target = one_u; ///< Against an enemy at least this high,
    Ratio high_reach{500};      ///< a strike has this much of its reach.
    Ticks harvest_swing = Ticks::from_seconds(0.3);
    Length pick_up_range = 1200;
    Ratio revive_health{500};
    std::int32_t home_healing = 20; ///< Each second.
};

struct StatusRules {
    /// `devil` is instant, and `venom` lasts as its attack says.
    std::array<Ticks, count_of<world::Status>> lasts{
        {{90}, {60}, {90}, {90}, {90}, {90}, {0}, {60}, {240}, {0}}};
    std::array<world::Colour, count_of<world::Status>> tints;
    Ratio proc_chance{100};
    Ratio proc_chance_per_level{100};
    Ratio weakness{1500};
    Ratio burn_damage{30}; ///< Of max hp, each second.
    Ratio burn_defence{900};
    Ratio freeze_shatter{1500};
    Ratio slow_speed{600};
    Ticks stun_rooted = one_second;
    Ratio paralysis_failure{500};
    Ratio poison_damage{50};
    Ratio devil_leaves{250};
};

struct DifficultyRules {
    Range<std::int32_t> wave_size{3, 6};
    std::array<std::int32_t, 3> tier_weights{70, 25, 5}; ///< Common, uncommon, rare.
    Ratio stats;                                         ///< Of hp and attack, never defence.
};

struct DockingRules {
    Ticks lasts = Ticks::from_seconds(600);
    Ticks warning = Ticks::from_seconds(60);
    Ratio enemy_hp; ///< A host's lever for a large party.
    Ratio elite_hp{2000};
    Ticks wave_pause = Ticks::from_seconds(1.5);
    std::int32_t node_hits = 3; ///< From 1 to 255.
    std::array<std::int32_t, count_of<world::Band>> node_yield{2, 5, 10};
    std::array<DifficultyRules, count_of<world::Difficulty>> difficulties{
        {{{3, 6}, {70, 25, 5}, {1000}}, {{5, 8}, {55, 35, 10}, {1500}}, {{7, 12}, {40, 40, 20}, {2000}}}};
};

struct Tuning {
    EnemyAi ai;
    EnemyRules enemy;
    PlayerTuning player;
    StatusRules statuses;
    DockingRules docking;
};

} // namespace skerry::content
