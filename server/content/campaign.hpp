#pragma once

#include "shared/core/ratio.hpp"
#include "shared/core/ticks.hpp"

#include <cstdint>
#include <string>
#include <vector>

// The rules of the campaign. The values here are what campaign.json falls back to for a key that it leaves
// out.

namespace skerry::content {

/// Factors on every enemy and every haul of a land.
struct Strength {
    Ratio hp;
    Ratio attack;
    Ratio yield;
};

struct Chapter {
    std::string name;
    std::string boss;            ///< The id of the enemy whose defeat ends it.
    std::int32_t prosperity = 0; ///< The boss comes once the world has this much,
    std::int32_t raids = 0;      ///< and has banked something in this many dockings of the chapter.
    Strength strength;
};

/// What each point of prosperity adds.
struct ProsperityRules {
    Ratio guards{0};
    Ratio elites{0};
    Ratio affixes{0};
    Ratio yield{0};
};

struct ClockRules {
    Ticks countdown = Ticks::from_seconds(5);
    Ticks overtime = Ticks::from_seconds(600); ///< The most that boss fights can add to a docking.
    Ticks lull = Ticks::from_seconds(10);      ///< A boss fight lasts this long after its latest blow.
};

struct ShopRules {
    Ticks wait = Ticks::from_seconds(10);
    Ticks wait_afield = Ticks::from_seconds(25);
    Ticks pause = Ticks::from_seconds(5); ///< After a proposal has failed, before its proposer's next.
};

struct CampaignRules {
    std::vector<Chapter> chapters;
    ProsperityRules prosperity;
    Strength again{{0}, {0}, {0}}; ///< What each finished campaign adds.
    std::int32_t offers = 3;
    ClockRules clock;
    ShopRules shop;
    Ticks ping_interval = Ticks::from_seconds(0.5);
};

} // namespace skerry::content
