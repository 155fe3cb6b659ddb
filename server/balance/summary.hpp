#pragma once

#include "server/balance/statistics.hpp"
#include "server/balance/trial.hpp"

#include <array>
#include <span>

namespace skerry::balance {

enum class Measure : std::uint8_t {
    won, ///< The share of fights.
    /// The median of all fights, in seconds. One that was not won counts as endless: leaving it out would
    /// make an enemy that is seldom killed look quick to kill.
    time_to_kill,
    damage_taken, ///< This and the rest are means of all fights.
    downs,
    haul,
};
constexpr auto names_of(Measure /*tag*/) {
    return core::names("won", "time_to_kill", "damage_taken", "downs", "haul");
}
inline constexpr std::array all_measures{Measure::won, Measure::time_to_kill, Measure::damage_taken,
                                         Measure::downs, Measure::haul};

/// Gives each fight's figure, in the order of the fights.
std::vector<double> values_of(Measure measure, std::span<const FightResult> fights);

struct AttackSummary {
    AttackName name;
    Estimate fired_in; ///< The share of fights in which it fired at all.
    Estimate fired;    ///< Times a fight.
    double begun = 0;  ///< Times a fight.
};

struct FutileHits {
    Futility cause;
    double hits = 0;  ///< A fight.
    double share = 0; ///< Of all the players' hits on enemies.
};

struct Summary {
    std::size_t fights = 0;
    std::array<std::size_t, count_of<Outcome>> outcomes{};
    /// The number of the first fight that had each outcome.
    std::array<std::optional<std::size_t>, count_of<Outcome>> first_with;
    std::array<Estimate, count_of<Measure>> estimates;
    std::vector<AttackSummary> attacks; ///< By name.
    std::vector<FutileHits> futile_hits;

    const Estimate& of(Measure measure) const { return estimates[index_of(measure)]; }
};

/// There must be at least one fight.
Summary summarise(std::span<const FightResult> fights);

enum class Verdict : std::uint8_t {
    same,  ///< No fight differs in this.
    noise, ///< Some differ, but no more in one direction than chance would give.
    changed,
};
constexpr auto names_of(Verdict /*tag*/) {
    return core::names("same", "noise", "changed");
}

/// How one measure, or else the times that one attack fired, differs between two runs on the same seeds.
struct Change {
    std::optional<Measure> measure;
    AttackName attack;
    double before = 0;
    double after = 0;
    Estimate
        difference; ///< Of each fight from its twin: the median for time to kill, and otherwise the mean.
    double p = 1;
    double adjusted_p = 1;
    Verdict verdict{};
};

/// Pairs the fights by number. No verdict is `changed` until `judge_together` has seen it.
std::vector<Change> compare(std::span<const FightResult> before, std::span<const FightResult> after);

/// Decides which changes are real. Give it all that will be reported together: the more that are looked at,
/// the more often one of them is large by chance.
void judge_together(std::span<Change* const> changes);

} // namespace skerry::balance
