#pragma once

#include "shared/brain/route.hpp"
#include "shared/replica/world_view.hpp"

#include <optional>

namespace skerry::brain {

using replica::ShownEnemy;
using replica::ShownPlayer;
using replica::WorldView;

enum class TaskKind : std::uint8_t {
    visit, ///< Go to a fallen friend, a drop or a room.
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
    bool resting = false; ///< The previous task was to rest.
    bool stalled = false; ///< The party has achieved nothing for a long while.
};

/// Chooses the most urgent task whose goal can be reached.
std::optional<Task> choose_task(const WorldView& view, const ShownPlayer& me, TaskHistory history);

bool is_foe(const ShownEnemy& enemy);
/// Returns how close to the enemy's centre a bot goes in order to strike it.
Length striking_distance(const WorldView& view, const ShownEnemy& enemy);

} // namespace skerry::brain
