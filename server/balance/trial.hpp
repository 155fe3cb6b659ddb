#pragma once

#include "server/balance/stage.hpp"

#include <functional>
#include <map>
#include <string>
#include <vector>

// The front door of the balance library. Make a `Stage`, make a `Trial` of it, `run` that, and hand the
// results to `summarise` or `compare`.

namespace skerry::balance {

/// Who fights, how well, and how often.
struct Conditions {
    std::uint32_t party = 1;
    Ticks reaction = Ticks::from_seconds(0.3);
    bool dodges = true;
    std::uint32_t overlooks_one_in = 5; ///< 0: they overlook nothing.
    Ticks hesitation;                   ///< How long they stand their ground when a fight begins.
    /// The id of what they cast, or "none". With "any", each player draws one for each fight, and with
    /// "all" they cast whichever is ready.
    std::string technique = "any";
    std::optional<world::Difficulty> difficulty; ///< Absent: the stage's own.
    /// From first contact. A docking is not held to it, because it ends when its land leaves.
    Ticks limit = Ticks::from_seconds(180);
    std::uint64_t seed = 0;
    std::uint32_t fights = 1000;
};

/// What a player draws from, which is never nothing. An absent one stands for all of them together.
using Techniques = std::vector<std::optional<world::TechniqueId>>;

/// Fails if players have no technique of that name.
Result<Techniques> techniques_called(const std::string& name, const content::Content& content);

/// A stage under some conditions, with what all of its fights share.
struct Trial {
    Stage stage;
    Conditions conditions;
    std::shared_ptr<const world::Catalogue> catalogue;
    Techniques techniques;
};

/// Fails if the conditions name a technique that the stage's players lack.
Result<Trial> make_trial(Stage stage, Conditions conditions);

enum class Outcome : std::uint8_t {
    won,       ///< Every enemy is dead. On a docking, every node is harvested too, and the party is home.
               ///< A dash is won when everyone has been to the deep band and is home.
    lost,      ///< The whole party is down. On a docking, it went home with work that it could not reach.
    timed_out, ///< The limit came, or the land left, with the fight undecided.
};
constexpr auto names_of(Outcome /*tag*/) {
    return core::names("won", "lost", "timed_out");
}

/// An overlay may renumber an enemy's attacks, so they are known by name.
struct AttackName {
    std::string enemy;
    std::string attack;

    auto operator<=>(const AttackName&) const = default;
};

struct AttackUses {
    std::int32_t begun = 0; ///< Telegraphs.
    std::int32_t fired = 0; ///< Those that were not cut short.

    bool operator==(const AttackUses&) const = default;
};

/// Whom a player's hit failed to hurt, and why.
struct Futility {
    std::string enemy;
    std::optional<world::Reason> spared; ///< Absent: its overlays blocked the hit.

    auto operator<=>(const Futility&) const = default;
};

/// The figures are the whole party's.
struct FightResult {
    Outcome outcome{};
    Ticks length; ///< From first contact to the last death or the end. A docking's is from start to end.
    std::int64_t damage_taken = 0;
    std::int32_t downs = 0;
    std::int64_t haul = 0; ///< What a docking banked, or else what the enemies dropped.
    /// Every attack of every kind of enemy that appeared, used or not.
    std::map<AttackName, AttackUses> attacks;
    std::int32_t hits = 0; ///< The players' on enemies, futile or not.
    std::map<Futility, std::int32_t> futile_hits;

    bool operator==(const FightResult&) const = default;
};

/// Is told how many fights are over. It is called only on the thread that called `run`.
using ProgressListener = std::function<void(std::uint32_t done)>;

/// Plays every fight. Each depends only on the trial and its own number, so the threads change nothing.
std::vector<FightResult> run(const Trial& trial, std::uint32_t threads = 1,
                             const ProgressListener& progress = {});

} // namespace skerry::balance
