#pragma once

#include "server/sim/progress.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/world/board.hpp"

#include <chrono>
#include <map>

namespace skerry::host {

/// What a world remembers of one identity.
struct PlayerRecord {
    std::string name;       ///< The one that they last played under.
    std::int64_t share = 0; ///< What they have banked and the party has not spent. It is kept for them.
    std::chrono::sys_seconds last_seen;
    std::uint32_t last_cycle = 0; ///< The docking in which they were last seen, plus any idle ones since.
    std::vector<std::string> loadout;
    std::optional<world::Score> score; ///< Absent unless they have taken part in the current docking.

    bool operator==(const PlayerRecord&) const = default;
};

/// The progress that a world resumes from. Enemies are always derived, and so are never saved.
struct WorldProgress {
    std::uint64_t seed = 0;
    std::uint32_t cycle = 0;
    std::int64_t bank = 0;
    /// For each land, this lists the nodes of the current docking whose yield has been banked.
    std::map<std::string, std::vector<Vec2>> harvested;

    std::int64_t spent = 0; ///< All that has ever been paid out of the bank.
    world::Difficulty difficulty{};
    sim::Progress campaign;
    std::map<net::PublicKey, PlayerRecord> players;
    std::optional<world::Summary> summary; ///< Of the docking before.

    bool operator==(const WorldProgress&) const = default;
};

} // namespace skerry::host
