#pragma once

#include "server/enemy/defs/enemy.hpp"
#include "shared/world/catalogue.hpp"
#include "shared/world/player.hpp"

#include <algorithm>

namespace skerry::enemy::defs {

// The values in these three structs are what a data file falls back to for a key that it leaves out.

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
    Ticks provoked_time = one_second;           ///< A fight's first damage holds aggro this long.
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

struct Rules {
    EnemyAi ai;
    EnemyRules enemy;
    StatusRules statuses;
};

/// All that the data says of enemies, validated and cross-referenced. It never changes once it is loaded.
struct Definitions {
    Rules rules;
    std::vector<world::Model> models;
    /// The library leaves out their pixels: a game that draws them reads the pictures that they name.
    std::vector<world::Sheet> sheets;
    /// Players choose among the first `player_techniques` of these.
    std::vector<Technique> techniques;
    std::uint8_t player_techniques = 0;
    /// A scenario's variants follow the files' enemies, and have the ids of those that they vary.
    std::vector<Enemy> enemies;
    std::vector<Overlay> overlays; ///< The shared ones, with the affixes first.

    const Enemy& enemy(world::Archetype archetype) const { return enemies[index_of(archetype)]; }

    std::optional<world::Archetype> find_enemy(std::string_view id) const {
        const auto found = std::ranges::find(enemies, id, &Enemy::id);
        if (found == enemies.end()) {
            return std::nullopt;
        }
        return static_cast<world::Archetype>(found - enemies.begin());
    }
};

} // namespace skerry::enemy::defs
