#pragma once

#include "server/content/read/layout.hpp"

#include <span>

// A crowd is many enemies in a few lines. A list of 131,072 would pass the limits of a file, and the server
// and every capture would have to hold it.

namespace skerry::scenario {

/// An enemy as a scenario writes it. One of a crowd has no place, leader or patrol.
struct ListedEnemy {
    content::PlacementDraft placement;
    const document::Value* set = nullptr;
};

void list_listed_enemy_keys(document::Keys& keys, ListedEnemy& listed);

struct CrowdDraft {
    const document::Value* written = nullptr;
    std::int32_t count = 0;
    std::optional<world::TileRect> area;
    const document::Value* at = nullptr;
    std::vector<ListedEnemy> kinds;
};

void list_crowd_keys(document::Keys& keys, CrowdDraft& draft);

/// Adds the crowds to the land's placements. `archetypes` has the enemy of each kind of each crowd, in order.
void place_crowds(std::span<const CrowdDraft> crowds,
                  std::span<const std::optional<world::Archetype>> archetypes, std::uint64_t seed,
                  content::Land& land, const content::Content& content, document::Findings& findings);

} // namespace skerry::scenario
