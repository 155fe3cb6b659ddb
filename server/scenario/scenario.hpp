#pragma once

#include "server/content/load.hpp"
#include "server/sim/simulation.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::scenario {

/// What a scripted player starts doing at one moment.
struct Step {
    Ticks at;
    std::optional<Vec2> move_to;
    std::optional<Angle> face;
    std::optional<Angle> dodge;
    std::optional<Angle> strike;
    std::optional<Angle> cast;
    world::TechniqueId technique{};
    Ticks hold; ///< How long the strike or the cast is held down.
    bool ready = false;
};

/// The player with index N has seat N.
struct Player {
    std::optional<Vec2> at; ///< Absent: at home.
    bool invulnerable = false;
    bool bodiless = false;
    std::vector<Step> script;         ///< In order of time.
    std::vector<std::string> loadout; ///< The ids of purchases.

    sim::Join join(Seat seat) const { return {seat, at, invulnerable, bodiless, loadout}; }
};

/// A hit by a player on an enemy of the scenario's list or, if it lists none, on the one with that index.
struct Blow {
    Ticks at;
    std::uint32_t enemy = 0;
    sim::Damage damage; ///< Its `enemy` is filled in when it lands.
};

struct Expectation;

/// A fight from a file. Its enemies are in the content's land that `setup` names.
struct Scenario {
    std::shared_ptr<const content::Content> content;
    sim::Setup setup;
    Ticks length;
    std::size_t listed_enemies = 0; ///< Its own, which are spawned after any that the land has.
    std::vector<Player> players;
    std::vector<Blow> blows; ///< In order of time.
    std::vector<std::shared_ptr<const Expectation>> expectations;
};

struct Loaded {
    std::optional<Scenario> scenario; ///< Absent if any problem is an error.
    document::Problems problems;      ///< Of the scenario and of the data.
};

Loaded load_file(const std::filesystem::path& file, const document::DataFiles& data = content::read_data());
/// `name` stands for the file in messages.
Loaded load_text(std::string_view text, const document::DataFiles& data = content::read_data(),
                 const std::string& name = "scenario");

} // namespace skerry::scenario
