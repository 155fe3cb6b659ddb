#pragma once

#include "server/sim/simulation.hpp"
#include "shared/world/board.hpp"

// What a host, a bot or a tool may ask of a world's campaign. References and spans last until the next step.

namespace skerry::sim {

/// All of the campaign that a save holds. Store it whole whenever it differs from what was last stored, in
/// one transaction with that tick's `banked`, `rewarded`, `bought` and `docked` events.
const Progress& progress_of(const World& world);

/// The ids of what the seat has equipped, with any that the data no longer has. Empty if it has no character.
std::span<const std::string> loadout_of(const World& world, Seat seat);

/// What the seat has done during this docking. Nothing if it has no character, present or kept.
std::optional<world::Score> score_of(const World& world, Seat seat);

/// What the seat had done when the last land left. Nothing if it had no character then.
std::optional<world::Score> last_score_of(const World& world, Seat seat);

/// Why a request was refused, or what became of a proposal.
enum class NoticeKind : std::uint8_t {
    stale,         ///< It was made for an earlier epoch.
    no_such_thing, ///< Its index is out of range.
    not_at_home,   ///< The shop is at home.
    owned_already, ///< purchase
    not_owned,     ///< purchase
    always_on,     ///< purchase, which has no slot
    not_yet_sold,  ///< purchase; amount: its chapter, from 0
    needs_another, ///< purchase; amount: the PurchaseId that is lacking
    too_dear,      ///< purchase; amount: how much the bank lacks
    kept_back,     ///< purchase; amount: how much may be spent
    busy,          ///< purchase, which is the one being decided
    too_soon,      ///< amount: the ticks to wait
    vetoed,        ///< purchase; other objected to it earlier in this docking
    no_proposal,   ///< It has been decided already.
    objected,      ///< purchase; other objected to the proposal
    withdrawn,     ///< purchase; other, who proposed it, took it back or left
    not_down,      ///< Only a downed player can give up.
};

/// Something that one player should be told in words, which `record::words_for` finds.
struct Notice {
    Seat to{};
    NoticeKind kind{};
    world::PurchaseId purchase = 0;
    Seat other{};
    std::int64_t amount = 0;
};

/// Those of the last step.
std::span<const Notice> notices_of(const World& world);

/// The stage that a world with this progress has reached. Ids that the content lacks count for nothing.
Stage stage_of(const content::Content& content, const Progress& progress);

/// Every land that may be offered at a stage, in the content's order. The lands of the chapter's boss are
/// among them once the stage has the prosperity for it.
std::vector<const content::Land*> lands_open_at(const content::Content& content, const Stage& stage);

/// About what a party would bank if it cleared the land at that stage.
std::int32_t worth_of(const content::Content& content, const content::Land& land, const Stage& stage,
                      world::Difficulty difficulty);

} // namespace skerry::sim
