#pragma once

#include "server/sim/report.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

// Seeded scripts for a party that tries to kill one enemy of a land without risk. They read only the map and
// what a player can see, and nothing of the rules that they are meant to test.

namespace skerry::test {

enum class Tactic : std::uint8_t { home, across_water, round_a_pillar, leash_edge, doorway, in_the_open };
constexpr auto names_of(Tactic /*tag*/) {
    return core::names("at home", "across water", "round a pillar", "at the leash's edge", "in a doorway",
                       "in the open");
}

/// One player walks its loop of stops, attacking all the while.
struct Besieger {
    std::vector<Vec2> stops;
    Ticks stay; ///< From setting off for one stop to setting off for the next.
    bool invulnerable = false;
};

struct Siege {
    std::shared_ptr<const content::Content> content;
    sim::Setup setup;
    world::Archetype quarry{};
    Vec2 post;
    std::vector<Besieger> party;
    std::string description;
};

/// Absent if the land has no place for that tactic. The quarry joins the land's own guards, and the players
/// may hit many times as hard as usual, which stands for a party of any size.
std::optional<Siege> plan_siege(const content::Content& content, const content::Land& land,
                                world::Archetype quarry, Tactic tactic, std::uint64_t seed);

/// The siege's next tick, given the world as it is. The first brings in the quarry and the party.
sim::TickInput next_move(const Siege& siege, const sim::Report& seen, const sim::EnemyReport* quarry);

} // namespace skerry::test
