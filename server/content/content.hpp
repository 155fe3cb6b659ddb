#pragma once

#include "server/content/land.hpp"
#include "server/content/origin.hpp"
#include "server/content/tuning.hpp"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

namespace skerry::content {

/// Everything that the data files say, validated and cross-referenced. It never changes once loaded.
struct Content {
    Tuning tuning;
    std::vector<world::Model> models;
    /// Players choose among the first `player_techniques` of these.
    std::vector<Technique> techniques;
    std::uint8_t player_techniques = 0;
    /// A scenario's variants follow the files' enemies, and have the ids of those that they vary.
    std::vector<Enemy> enemies;
    std::vector<Land> lands; ///< In the order in which they dock.
    Origin origin;

    const Enemy& enemy(world::Archetype archetype) const { return enemies[index_of(archetype)]; }

    std::optional<world::Archetype> find_enemy(std::string_view id) const {
        const auto found = std::ranges::find(enemies, id, &Enemy::id);
        if (found == enemies.end()) {
            return std::nullopt;
        }
        return static_cast<world::Archetype>(found - enemies.begin());
    }

    const Land* find_land(std::string_view id) const {
        const auto found = std::ranges::find(lands, id, &Land::id);
        return found == lands.end() ? nullptr : &*found;
    }
};

} // namespace skerry::content
