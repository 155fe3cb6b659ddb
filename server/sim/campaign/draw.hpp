#pragma once

#include "server/content/content.hpp"
#include "server/enemy/enemies.hpp"
#include "server/sim/progress.hpp"
#include "shared/core/random.hpp"

namespace skerry::sim {
struct World;
}

namespace skerry::sim::campaign {

/// What a world's stage does to a land that docks there.
struct Draw {
    Ratio hp;
    Ratio attack;
    Ratio yield; ///< Of nodes, drops and rewards.
    Ratio guards;
    Ratio elite_chance{0};
    Ratio affix_chance{0};
    Random luck; ///< Its own, so that a poor world's guards are those of a world with no campaign.
};
SKERRY_FIELDS(Draw, hp, attack, yield, guards, elite_chance, affix_chance, luck)

/// The difficulty is a part of `hp` and `attack`. An arena is left as its scenario describes it.
Draw draw_at(const content::Content& content, const content::Land& land, const Stage& stage,
             world::Difficulty difficulty);

std::int32_t node_yield(const content::Content& content, const content::Land& land, const Draw& draw,
                        world::Band band);

/// What a drop of that amount is worth on the docked land.
std::int32_t enrich(World& world, std::int32_t amount);

/// How many guards come in place of `wanted`.
std::int32_t more_guards(World& world, std::int32_t wanted);

/// May make an elite of the enemy, and may give that an affix.
void promote(World& world, enemy::SpawnRequest& request);

/// One of the content's affixes by their weights; none if it has none.
enemy::defs::OverlaySet pick_affix(const content::Content& content, Random& random);

} // namespace skerry::sim::campaign
