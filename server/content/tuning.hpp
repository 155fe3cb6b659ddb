#pragma once

#include "shared/world/player.hpp"
#include "shared/world/terms.hpp"

#include <array>
#include <cstdint>

// The figures of players and dockings. The values here are what a data file falls back to for a key that it
// leaves out.

namespace skerry::content {

struct PlayerTuning {
    world::PlayerRules rules;
    std::int32_t defence = 0;
    Length high_target = one_u; ///< Against an enemy at least this high,
    Ratio high_reach{500};      ///< a strike has this much of its reach.
    Ticks harvest_swing = Ticks::from_seconds(0.3);
    Length pick_up_range = 1200;
    Ratio revive_health{500};
    Ticks wipe_time = Ticks::from_seconds(4); ///< The longest wait to wake once nobody is standing.
    std::int32_t home_healing = 20;           ///< Each second.
    Ticks cast_interval = Ticks::from_seconds(0.2);
    Ticks cast_buffer = Ticks::from_seconds(0.35); ///< How early a press of cast may be.
};

struct DifficultyRules {
    Range<std::int32_t> wave_size{3, 6};
    std::array<Ratio, 3> tier_weights{{{70'000}, {25'000}, {5000}}}; ///< Common, uncommon, rare.
    Ratio stats;                                                     ///< Of hp and attack, never defence.
};

struct DockingRules {
    Ticks lasts = Ticks::from_seconds(600);
    Ticks warning = Ticks::from_seconds(60);
    Ratio enemy_hp; ///< A host's lever for a large party.
    Ratio elite_hp{2000};
    Ratio affix_chance; ///< That an elite has an affix.
    Ticks wave_pause = Ticks::from_seconds(1.5);
    Ticks gate_wait = Ticks::from_seconds(0.7); ///< At a shut gate, before a player is drawn in.
    std::int32_t node_hits = 3;                 ///< From 1 to 255.
    std::array<std::int32_t, count_of<world::Band>> node_yield{2, 5, 10};
    std::array<DifficultyRules, count_of<world::Difficulty>> difficulties{
        {{},
         {{5, 8}, {{{55'000}, {35'000}, {10'000}}}, {1500}},
         {{7, 12}, {{{40'000}, {40'000}, {20'000}}}, {2000}}}};
};

struct Tuning {
    PlayerTuning player;
    DockingRules docking;
};

} // namespace skerry::content
