#pragma once

#include "client/view/guide/blows.hpp"
#include "client/view/guide/news.hpp"
#include "client/view/guide/voyage.hpp"
#include "client/view/hud/frame.hpp"

// The parts of the HUD, under the names of their files. One that is given a `top` draws downward from there,
// and one that returns a number returns the y at which the next may go.

namespace skerry::view {
class Minimap;
}

namespace skerry::view::hud {

// status.cpp
void draw_party(Frame& frame, float top);
float draw_clock(Frame& frame, float top);
/// A `fresh` objective is large and gold, and an older one is a quiet line.
float draw_objective(Frame& frame, bool fresh, float top);
float draw_purse(Frame& frame, float top);
/// Draws the chapter, the prosperity, the goal and the land's twist, in the column at the right.
void draw_campaign(Frame& frame, float top);
/// Returns such as "Chapter 2 of 4", or an empty string where there is no campaign.
std::string chapter_text(const world::Board& board);
/// Returns whether a player is down, ready, away or carrying, and the colour to say it in.
std::pair<std::string, Colour> state_of(const link::View& view, Seat seat);

// alerts.cpp
/// The edge of the screen reddens, so that the player notices a hit wherever they are looking.
void draw_damage_border(const Frame& frame, float strength);
void draw_boss_bars(Frame& frame, std::span<const guide::BossBar> bosses);
void draw_banner(Frame& frame, const guide::Banner& banner, float top);
float draw_proposal(Frame& frame, float top);
/// Returns the y above it.
float draw_prompt(Frame& frame, const guide::Prompt& prompt, float bottom);
void draw_downed(Frame& frame, std::span<const guide::Harm> harms);

// pointers.cpp
/// The signs keep out of the panels drawn so far.
void draw_building_signs(Frame& frame);
/// Marks a sign or a tab, at its top right corner, if the building has gear to equip or something affordable.
void draw_building_mark(const Frame& frame, Point corner, std::size_t building);
/// Points from the player to a place, and marks the place.
void draw_pointer(const Frame& frame, Point target, Colour colour);
/// Draws arrows to friends and pings that are off screen. They keep out of the panels drawn so far.
void draw_edge_arrows(const Frame& frame, std::span<const Ping> pings);

// curtain.cpp
void draw_curtain(Frame& frame, const guide::Voyage& voyage);

// score_page.cpp
void draw_summary(Frame& frame, const guide::ScoreTable& table, float top);
/// Whether the summary fits, in large type, between the panels at the sides and above the player.
bool fits_in_the_middle(const Frame& frame, const guide::ScoreTable& table);
float draw_large_summary(Frame& frame, const guide::ScoreTable& table, float top);
void draw_score_page(Frame& frame);

// map_page.cpp
float draw_minimap(Frame& frame, Minimap& minimap, std::span<const Ping> pings, float top);
void draw_map_page(Frame& frame, Minimap& minimap, std::span<const Ping> pings);

// ware_card.cpp
void draw_ware_icon(const Frame& frame, const Pen& pen, const world::PurchaseEntry& purchase,
                    Colour background, bool dull);
void draw_ware_card(Frame& frame, Box area, const guide::Ware& ware);

// Each of these has a file to itself.
void draw_shop_page(Frame& frame);
void draw_lands_page(Frame& frame);
void draw_help_page(Frame& frame);

} // namespace skerry::view::hud
