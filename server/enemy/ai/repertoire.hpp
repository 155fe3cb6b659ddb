#pragma once

#include "server/enemy/defs/definitions.hpp"
#include "server/enemy/motion/bodies.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

// What can be worked out about a kind of enemy from its definition alone. All of the AI's short cuts rest on
// this, and the defaults allow none, so an enemy with a blank repertoire thinks in full and decides the same.
// A gap is the square of the distance from the enemy's edge to its opponent, which takes no square root.

namespace skerry::enemy::ai {

/// What is known of one behavior.
struct Habit {
    /// Outside this band of gaps it is sure not to hold, and not for want of the slot.
    std::int64_t nearest = 0;
    std::int64_t beyond = INT64_MAX;
    /// Only at a smaller gap can it start an attack while it runs, or be inside an attack's minimum range.
    std::int64_t eventful_within = INT64_MAX;
    std::optional<Length> orbit;
    Length stride = 0;         ///< Under no status,
    Length running_stride = 0; ///< and inside the charge ring.
    Ticks lasts;               ///< Until the next choice.
    bool needs_opponent = false;
    bool certain = false; ///< It holds at every gap in the band.
    /// It chases, strafes or stands, facing the opponent, and has no bearing on the next choice.
    bool routine = false;
    defs::Move move{};
    bool routed = false;

    bool admits(std::int64_t gap) const { return nearest <= gap && gap < beyond; }
};

struct Repertoire {
    /// Only at a smaller gap can it be inside an attack's minimum range.
    std::int64_t crowded_within = INT64_MAX;
    std::int64_t runs_within = 0;
    std::int64_t horizon = 0; ///< From this gap on, the same behaviors may hold.
    Length half_size = 0;
    Length stride = 0; ///< At its own speed.
    Length loafing_stride = 0;
    Length hover = 0;
    Length height_aloft = 0;
    Length sight = 0;        ///< How far off it may notice someone on any tick.
    Length tends_within = 0; ///< How far off a hurt or dead team-mate may matter to it.
    Angle turn;
    std::uint8_t behaviors = 0;
    motion::Drive drive{};
    defs::BehaviorId distant_choice = defs::BehaviorId::none; ///< The foregone choice at the horizon.
    bool long_sighted = false; ///< It also notices further off, whenever it looks into the distance.
    bool restless = true;      ///< A behavior may hold with no opponent, leader, hurt friend or corpse near.
    std::array<Habit, defs::max_worn_behaviors> habits;

    Length height(bool aloft) const { return aloft ? height_aloft : hover; }

    /// The behavior that is sure to be chosen at that gap, if it is a routine one; otherwise `none`.
    defs::BehaviorId foregone_choice(std::int64_t gap) const {
        return gap >= horizon ? distant_choice : find_foregone_choice(gap);
    }

    defs::BehaviorId find_foregone_choice(std::int64_t gap) const {
        for (std::uint8_t i = 0; i < behaviors; ++i) {
            if (const Habit& habit = habits[i]; habit.admits(gap)) {
                return habit.certain && habit.routine ? defs::BehaviorId{i} : defs::BehaviorId::none;
            }
        }
        return defs::BehaviorId::none;
    }
};

enum class RepertoireId : std::uint32_t { blank = 0 }; // NOLINT(performance-enum-size): an open range of ids

/// The repertoires of the kinds that have been in the battle.
class Repertoires {
public:
    RepertoireId learn(world::Archetype variant, const defs::Enemy& kind, const defs::EnemyRules& rules);

    const Repertoire& operator[](RepertoireId id) const { return all_[index_of(id)]; }
    /// Whether any of them has a behavior for a hurt or dead team-mate.
    bool any_tends() const { return any_tends_; }

private:
    std::vector<Repertoire> all_{1};
    std::vector<RepertoireId> by_variant_;
    bool any_tends_ = false;
};

} // namespace skerry::enemy::ai
