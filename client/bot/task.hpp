#pragma once

#include "client/bot/route.hpp"
#include "client/link/view.hpp"

#include <optional>

namespace skerry::bot {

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
std::optional<Task> choose_task(const link::View& view, const link::Player& me, TaskHistory history);

bool is_foe(const link::Enemy& enemy);
/// Returns how close to the enemy's centre a bot goes in order to strike it.
Length striking_distance(const link::View& view, const link::Enemy& enemy);

} // namespace skerry::bot
