#pragma once

#include "shared/core/fields.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skerry::sim {

/// How far a world has come, which decides how rich and how dangerous its lands are.
struct Stage {
    std::int32_t campaign = 0; ///< How many have been finished.
    std::int32_t chapter = 0;  ///< From 0.
    std::int32_t prosperity = 0;

    bool operator==(const Stage&) const = default;
};
SKERRY_FIELDS(Stage, campaign, chapter, prosperity)

/// The campaign as a save holds it. Everything is named by id, and an id that the data no longer has is kept
/// and does nothing, so that it counts again when the data has it again.
struct Progress {
    std::int32_t campaign = 0;
    std::int32_t chapter = 0;
    std::int32_t raids = 0;          ///< The dockings of this chapter in which something was banked.
    std::vector<std::string> owned;  ///< Purchases, in the order in which they were bought.
    std::vector<std::string> recent; ///< The lands that docked before this one, the latest first.

    // The rest is of the docking under way.
    std::string docked;               ///< The land. Empty: the open lands take turns, by the cycle.
    std::optional<Stage> drawn;       ///< The stage at which it docked. Absent: the present one.
    bool raided = false;              ///< It has been counted among `raids`.
    std::vector<std::string> claimed; ///< An enemy for each boss whose reward has been paid.

    bool operator==(const Progress&) const = default;
};
SKERRY_FIELDS(Progress, campaign, chapter, raids, owned, recent, docked, drawn, raided, claimed)

} // namespace skerry::sim
