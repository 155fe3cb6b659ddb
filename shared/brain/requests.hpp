#pragma once

#include "shared/brain/foes.hpp"
#include "shared/brain/skill.hpp"

#include <span>
#include <vector>

// What a computer player asks for apart from the fight: lands, purchases and equipment.

namespace skerry::brain {

/// Returns the cheapest purchase that is on sale in that chapter, and neither owned nor in `passed_over`.
std::optional<world::PurchaseId> next_purchase(std::span<const world::PurchaseEntry> purchases,
                                               std::span<const world::PurchaseId> owned, std::int32_t chapter,
                                               std::span<const world::PurchaseId> passed_over = {});

/// Each player has a taste of their own, which changes with each docking.
std::uint64_t taste_of(const Skill& skill, Seat seat, std::uint32_t cycle);

/// Returns one purchase for each slot: either of the two dearest that are owned, as `taste` decides.
std::vector<world::PurchaseId> choose_loadout(std::span<const world::PurchaseEntry> purchases,
                                              std::span<const world::PurchaseId> owned, std::uint64_t taste);

/// Chooses the next request, and remembers enough not to pester the party with one that was refused.
class Requests {
public:
    std::optional<world::Request> next(const WorldView& view, const ShownPlayer& me, const Skill& skill);

private:
    std::optional<world::Request> proposal(const WorldView& view, const world::SeatEntry& entry);

    std::uint32_t epoch_ = 0;
    std::vector<world::PurchaseId> proposed_; ///< During this epoch.
    std::vector<world::PurchaseId> refused_;
};

} // namespace skerry::brain
