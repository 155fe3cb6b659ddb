#pragma once

#include "server/sim/campaign.hpp"
#include "server/sim/campaign/records.hpp"

namespace skerry::sim::campaign {

/// An objection, which stands for the rest of the docking.
struct Veto {
    std::string purchase;
    Seat by{};
};
SKERRY_FIELDS(Veto, purchase, by)

/// Who has exchanged blows with a boss that still lives.
struct BossFight {
    ActorId boss{};
    SeatSet fighters = 0;
};
SKERRY_FIELDS(BossFight, boss, fighters)

struct State {
    Progress progress;
    std::int64_t kept_back = 0;  ///< Of the bank, for friends who are away.
    std::vector<Member> members; ///< One for each of the world's players, in the same order.
    std::optional<Proposal> proposal;
    std::optional<Outcome> last_docking;

    std::vector<std::string> offers; ///< The first docks if nobody votes.
    std::vector<Veto> vetoes;
    std::vector<BossFight> boss_fights;
    Ticks boss_fought_until;

    std::vector<Notice> notices; ///< Of this tick.
};

// campaign.cpp

/// Null if the seat has no character.
Member* find_member(World& world, Seat seat);
const Member* find_member(const World& world, Seat seat);

/// Call these once the character has joined or left.
void welcome(World& world, const Join& command);
void see_off(World& world, const Leave& command);

void answer(World& world, const Ask& command);

/// Notes the land that has docked, and puts the next ones on offer.
void begin_docking(World& world);
/// Closes the scores, and sets the progress on the land that the party chose.
void end_docking(World& world);
/// Call this once the world has its new content.
void reload(World& world);

std::uint64_t hash_onto(std::uint64_t hash, const State& state);
/// Empty if the campaign breaks no invariant.
std::string_view fault_of(const World& world);

// chapters.cpp

/// Whether lands are offered and chapters can be won, which is not so in an arena or on a single land.
bool is_on(const World& world);
/// Null if the data has no chapters.
const content::Chapter* chapter_at(const content::Content& content, const Stage& stage);

/// What the world lacks before the chapter's boss comes.
struct Shortfall {
    std::int32_t prosperity = 0;
    std::int32_t raids = 0;

    bool none() const { return prosperity == 0 && raids == 0; }
};
Shortfall shortfall_of(const content::Content& content, const Stage& stage, std::int32_t raids);

/// How many bosses with that id the land places.
std::int32_t bosses_on(const content::Content& content, const content::Land& land, std::string_view id);
/// Whether the land is kept for the chapter's end: it names its chapters, and places this chapter's boss.
bool is_lair(const content::Content& content, const content::Land& land, const Stage& stage);
/// The first open land on which the chapter's boss can be fought; null if there is none.
const content::Land* land_of_boss(const content::Content& content, const Stage& stage);
/// Whether beating the chapter's boss on that land would end the chapter.
bool ends_chapter(const World& world, const content::Land& land);
/// Whether the docking under way has ended a chapter.
bool won_here(const World& world);
void finish_chapter(World& world);
/// Counts the docking as a raid, unless it has been counted.
void count_raid(World& world);

// offers.cpp

/// Draws the offers again. Lands that have votes stay, as far as they may.
void draw_offers(World& world);
void vote(World& world, Member& member, std::size_t offer);
/// Empty if nothing is on offer.
std::string chosen_land(const World& world);
/// Whether another land has as many votes as the chosen one, which has some.
bool votes_are_tied(const World& world);

// shop.cpp

/// Whether a world at that stage has come far enough to buy it.
bool is_sold(const content::Content& content, const content::Purchase& purchase, const Stage& stage);
std::int64_t spendable(const World& world);

void propose(World& world, Member& member, world::PurchaseId purchase);
void agree(World& world, Seat seat, world::PurchaseId purchase);
/// With no purchase named, it is to whatever is proposed.
void object(World& world, Seat seat, std::optional<world::PurchaseId> purchase);
/// Drops the proposal if its proposer has gone, and buys it if it is agreed or nobody has objected in time.
void decide_proposal(World& world);

// loadout.cpp

/// Those of the purchases with these ids that the content has, in the same order.
std::vector<world::PurchaseId> purchases_named(const content::Content& content,
                                               std::span<const std::string> ids);
content::PurchaseSet owned_in(const content::Content& content, const Progress& progress);
/// Puts on the member's character all of their loadout that the world owns, and nothing else.
void dress(World& world, const Member& member);
void equip(World& world, Member& member, world::PurchaseId purchase);
void unequip(World& world, Member& member, world::PurchaseId purchase);

// bosses.cpp

/// Notes from this tick's events who is fighting a boss, and rewards them when it dies.
void watch_bosses(World& world);
/// Null unless it is a boss that has a reward, which a minion has not.
const enemy::defs::Enemy* boss_with(const World& world, ActorId id);
bool boss_is_fought(const World& world);
/// Whether the docked land places a boss whose reward has not been paid.
bool reward_is_left(const World& world);

// scores.cpp

/// Adds this tick's events to the players' scores.
void keep_scores(World& world);

} // namespace skerry::sim::campaign
