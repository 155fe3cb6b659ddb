#pragma once

#include "shared/world/player.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// The board is the state of the campaign as players see it. It changes seldom, so it travels
// reliably, and not in snapshots. Its indexes are into the catalogue of its epoch.

namespace skerry::world {

/// An index into the catalogue's purchases.
using PurchaseId = std::uint16_t;

/// What one player has done during one docking.
struct Score {
    std::int32_t banked = 0;
    std::int32_t kills = 0;
    std::int32_t revives = 0;
    std::int32_t damage = 0; ///< Dealt to enemies.
    std::int32_t downs = 0;

    bool operator==(const Score&) const = default;
};
SKERRY_FIELDS(Score, banked, kills, revives, damage, downs)

struct SeatEntry {
    Seat seat{};
    Score score;
    std::optional<std::uint8_t> vote; ///< An index into the offers.
    std::vector<PurchaseId> loadout;
    PlayerRules rules; ///< With the loadout on.
    /// For each technique that players choose among, the catalogue's entry for the form that it takes.
    std::vector<TechniqueId> techniques;
    std::int64_t spendable = 0; ///< The most of the bank that this player can propose to spend.

    bool operator==(const SeatEntry&) const = default;
};

/// A land that the party may choose to dock next.
struct Offer {
    std::string land_id;
    std::string name;
    std::string twist;       ///< One sentence on what is different there.
    std::string boss;        ///< The name of its boss, if it has one.
    std::uint8_t risk = 1;   ///< From 1 to 5.
    std::int32_t reward = 0; ///< About what clearing it would bank.
    bool advances = false;   ///< Beating its boss ends the chapter.
    bool horde = false;

    bool operator==(const Offer&) const = default;
};

/// A purchase that one player wants, and that goes through unless another objects.
struct Proposal {
    PurchaseId purchase = 0;
    Seat by{};
    Ticks decided_at;
    std::vector<Seat> agreed;

    bool operator==(const Proposal&) const = default;
};

struct SummaryRow {
    std::string name;
    Score score;

    bool operator==(const SummaryRow&) const = default;
};

/// How the docking before this one went. It lists everyone who took part, even if they have left.
struct Summary {
    std::uint32_t cycle = 0;
    std::string land_name;
    std::vector<SummaryRow> rows;
    bool ended_chapter = false;
    bool ended_campaign = false;

    bool operator==(const Summary&) const = default;
};

struct Board {
    std::uint32_t epoch = 0;
    std::string world_name;

    std::int32_t campaign = 0; ///< How many campaigns the world has finished. Each makes the next harder.
    std::int32_t chapter = 0;  ///< From 0.
    std::int32_t chapters = 0; ///< 0 where there is no campaign, as in a scenario.
    std::string goal;          ///< What the party should do to get on, in a sentence.
    std::int32_t prosperity = 0;
    std::vector<PurchaseId> owned;
    std::optional<Proposal> proposal;
    std::vector<Offer> offers;

    bool clock_waits = false;       ///< Nobody has set out yet.
    std::optional<Ticks> leaves_at; ///< Everyone is ready, and the countdown runs until this tick.
    bool cleared = false;           ///< No node, room or boss's reward is left.
    std::string twist;              ///< Of the docked land.
    std::string objective;          ///< What the land's twist asks for just now, if anything.
    std::string hazard;             ///< What the land's own attacks are called, such as "The tide".
    /// During the countdown, the offer that will dock.
    std::optional<std::uint8_t> next_offer;
    bool by_lot = false; ///< The votes are tied, so that offer was drawn from among the leaders.

    std::vector<SeatEntry> seats; ///< Those that are taken or held, in order.
    std::optional<Summary> summary;

    /// Gives null if the seat is neither taken nor held.
    const SeatEntry* entry(Seat seat) const {
        const auto found = std::ranges::find(seats, seat, &SeatEntry::seat);
        return found == seats.end() ? nullptr : &*found;
    }

    bool operator==(const Board&) const = default;
};

enum class RequestKind : std::uint8_t {
    none,
    propose, ///< index: a PurchaseId
    agree,   ///< index: the proposal's PurchaseId
    object,  ///< index: the proposal's PurchaseId
    equip,   ///< index: a PurchaseId, which takes the place of whatever was in its slot
    unequip, ///< index: a PurchaseId
    vote,    ///< index: an offer
    stay,    ///< Cancels the countdown, and the player's own readiness.
    give_up, ///< A downed player wakes at home at once.
    ping,    ///< at: the place
};
constexpr auto names_of(RequestKind /*tag*/) {
    return core::names("none", "propose", "agree", "object", "equip", "unequip", "vote", "stay", "give_up",
                       "ping");
}

/// Something that a player asks for apart from the fight. It is sent reliably.
struct Request {
    RequestKind kind{};
    std::uint32_t epoch = 0; ///< Of the catalogue and board that `index` refers to.
    std::uint16_t index = 0;
    Vec2 at;

    bool operator==(const Request&) const = default;
};

} // namespace skerry::world
