#pragma once

#include "server/content/campaign.hpp"
#include "server/content/gear.hpp"
#include "server/content/land.hpp"
#include "server/content/tuning.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace skerry::content {

/// The files that content was loaded from, so that a capture can carry it. No name is a path on any machine.
struct Origin {
    struct Scenario {
        std::string name;
        std::string text;
    };

    std::map<std::string, std::string> files; ///< By name: "enemies/ID.json".
    std::optional<Scenario> scenario;
};

/// Everything that the data files say, validated and cross-referenced. It never changes once loaded.
struct Content : defs::Definitions {
    Tuning tuning;
    std::vector<Land> lands; ///< In the order in which they dock.
    Origin origin;
    CampaignRules campaign;
    std::vector<Building> buildings;
    std::vector<Purchase> purchases; ///< By chapter, and then by cost.

    std::optional<PurchaseId> find_purchase(std::string_view id) const {
        const auto found = std::ranges::find(purchases, id, &Purchase::id);
        return found == purchases.end() ? std::nullopt
                                        : std::optional(static_cast<PurchaseId>(found - purchases.begin()));
    }

    const Land* find_land(std::string_view id) const {
        const auto found = std::ranges::find(lands, id, &Land::id);
        return found == lands.end() ? nullptr : &*found;
    }
};

} // namespace skerry::content
