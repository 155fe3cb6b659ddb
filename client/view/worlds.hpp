#pragma once

#include "shared/world/terms.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The worlds that this machine can host, as `skerry-server worlds --json` lists them.

namespace skerry::view {

struct SavedWorld {
    std::string name;
    world::Difficulty difficulty{};
    int campaign = 1; ///< From 1, as is `chapter`.
    int chapter = 1;
    int chapters = 0;
    std::int64_t bank = 0;
    std::string problem; ///< Why it cannot be opened, if it cannot.

    /// Returns its chapter, bank and difficulty in one line, or else its problem.
    std::string progress() const;
};

/// The world that the player has asked to host.
struct WorldChoice {
    std::string name;
    std::optional<world::Difficulty> difficulty; ///< Without one, the world keeps its own.
};

/// Anything that is not such a listing is an empty one.
std::vector<SavedWorld> parse_worlds(std::string_view json);
/// Returns the world of that name, or else the most recently played, or null if none can be opened.
const SavedWorld* world_to_continue(std::span<const SavedWorld> worlds, std::string_view last_hosted);
bool is_taken(std::span<const SavedWorld> worlds, std::string_view name);
/// Returns a name that none of these has.
std::string suggest_world_name(std::span<const SavedWorld> worlds);

/// Returns the server's options with the choice in place of any world, difficulty or scenario among them.
std::vector<std::string> with_world(const std::vector<std::string>& options, const WorldChoice& choice);

const char* title_of(world::Difficulty difficulty);

} // namespace skerry::view
