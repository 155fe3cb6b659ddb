#pragma once

#include "server/balance/summary.hpp"

// Whether skill pays in a chapter of the campaign: the figures that say so, and the bounds that they are held
// to.

namespace skerry::balance {

/// How often a player who is called careful overlooks an attack.
constexpr std::uint32_t careful_overlook = 10;
/// A boss is given this long, which is more than a lone player needs.
constexpr Ticks boss_limit = one_second * 900;

struct LandFigures {
    std::string id;
    double banked = 0; ///< This and the next two are means of a docking.
    double banked_without_dodging = 0;
    double seconds = 0;
    double runners_downed = 0; ///< A share of runs by one player, who does not dodge.
};

struct ChapterFigures {
    std::int32_t chapter = 0; ///< From 0.
    std::vector<LandFigures> lands;
    std::string boss;
    double boss_seconds = 0; ///< The median, which is infinite if most fights were not won.
    // These three are shares of fights.
    double boss_won = 0;
    double boss_wipes_without_dodging = 0;
    double boss_won_alone = 0; ///< By one careful player.

    /// Gives the mean over the lands, each of which counts the same.
    double mean(double LandFigures::* figure) const;
};

struct Bound {
    std::string_view name;
    double value = 0;
    Range<double> allowed;

    bool holds() const { return allowed.holds(value); }
};

/// Plays a chapter's lands and its boss, with and without dodging. The conditions' fights are of the boss,
/// and as many dockings are shared among the lands.
Result<ChapterFigures> measure_chapter(const std::shared_ptr<const content::Content>& content,
                                       std::int32_t chapter, Conditions conditions,
                                       std::uint32_t threads = 1);

std::vector<Bound> bounds_of(const ChapterFigures& figures);

} // namespace skerry::balance
