#pragma once

#include "server/balance/trial.hpp"

namespace skerry::balance {

/// A party that has not finished by then never will.
constexpr Ticks longest_campaign = one_second * 3600 * 24;

struct DockingRecord {
    std::string land;
    std::int32_t chapter = 0; ///< From 0. This and the prosperity are as the land docked.
    std::int32_t prosperity = 0;
    Ticks length;
    std::int64_t banked = 0;
    std::int32_t kills = 0;
    std::int32_t downs = 0;
    std::int32_t wipes = 0;
    std::vector<std::string> bought;
    bool ended_chapter = false;
};

struct CampaignResult {
    std::vector<DockingRecord> dockings;
    Ticks length;
    bool finished = false; ///< The last boss fell, and a land of the next campaign docked.
    /// What multiplies enemies' health on the first land, and on the one that is docked at the end.
    Ratio first_enemy_hp;
    Ratio next_enemy_hp;
};

/// Is told of each docking as its land leaves.
using DockingListener = std::function<void(const DockingRecord&)>;

/// Plays a new world to the end of its campaign, with players who vote and buy. Fails if there are no
/// chapters.
Result<CampaignResult> play_campaign(const std::shared_ptr<const content::Content>& content,
                                     const Conditions& conditions, const DockingListener& listener = {});

} // namespace skerry::balance
