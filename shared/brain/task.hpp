#pragma once

#include "shared/brain/foes.hpp"
#include "shared/brain/route.hpp"

#include <optional>

namespace skerry::brain {

enum class TaskKind : std::uint8_t {
    visit, ///< Go to a fallen friend, a drop, a room or the place of an objective.
    fight,
    strike, ///< Strike a node or a box.
    rest,   ///< Go home, to bank and heal.
    finish, ///< Go home, and be ready for the next land.
};

/// What a bot is trying to do, until it next plans.
struct Task {
    TaskKind kind{};
    Goal goal;
    ActorId foe{};
    Route route;
};

/// What the choice of a task needs to know about the past, which the view does not show.
struct TaskHistory {
    bool resting = false;             ///< The previous task was to rest.
    bool stalled = false;             ///< The party has achieved nothing for a long while.
    std::optional<Vec2> objective_at; ///< Where the bot was when the land began a countdown.
};

/// Whether the land's objective is a time for which somebody must stand somewhere.
inline bool counts_down(const world::Board& board) {
    return board.objective.ends_with(" s)");
}

/// Chooses the most urgent task whose goal can be reached.
std::optional<Task> choose_task(const WorldView& view, const ShownPlayer& me, TaskHistory history);

/// Chooses the task of one who runs to a deep node, which `seed` picks, and then home.
std::optional<Task> choose_dash(const WorldView& view, const ShownPlayer& me, std::uint64_t seed);

} // namespace skerry::brain
