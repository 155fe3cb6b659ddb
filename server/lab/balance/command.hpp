#pragma once

#include "shared/world/terms.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skerry::lab {

constexpr std::uint32_t default_fights = 1000;
constexpr std::uint32_t default_dockings = 100;
constexpr std::uint32_t default_bound_fights = 40;

/// What is absent has the default of `balance::Conditions`.
struct BalanceOptions {
    // Each of these is fought in turn.
    std::vector<std::string> packs;
    bool roster = false;
    std::vector<std::string> waves;
    std::vector<std::string> lands;
    std::vector<std::string> scenarios;
    std::vector<std::string> bosses;
    std::vector<std::string> runs;
    std::optional<std::uint32_t> chapter; ///< Counted from 1.

    // Each of these is done in place of all subjects.
    bool campaign = false;
    bool bounds = false;

    std::string overlay;
    std::string versus; ///< A second overlay, to compare with the first.

    std::optional<std::uint32_t> party;
    std::optional<double> reaction; ///< In seconds.
    bool no_dodge = false;
    std::optional<std::uint32_t> overlook;
    double hesitate = 0; ///< In seconds.
    std::string technique;
    std::optional<world::Difficulty> difficulty;
    std::optional<double> limit; ///< In seconds.
    std::uint64_t seed = 0;
    std::optional<std::uint32_t> fights;
    std::optional<std::uint32_t> threads;

    bool json = false;
    std::string svg;
    bool force = false;
    std::optional<std::uint32_t> timeline; ///< The one fight to tell, counted from 1.
};

/// Plays many fights against simulated players, and reports on them.
int measure_balance(const BalanceOptions& options);

} // namespace skerry::lab
