#pragma once

#include "client/bot/task.hpp"

#include <memory>
#include <optional>

namespace skerry::bot {

enum class PlayStyle : std::uint8_t {
    careful,
    reckless, ///< Ignores telegraphs and projectiles, and so never dodges.
    idle,
};

/// Decides a bot's controls. It sees only the view, and uses no clock or random numbers, so the same views
/// always give the same controls.
class Brain {
public:
    explicit Brain(PlayStyle style = PlayStyle::careful) : style_(style) {}

    world::Input decide(const link::View& view);

private:
    void plan(const link::View& view, const link::Player& me);
    bool is_stalled(const link::View& view);
    /// Aims and presses buttons for the current task, and returns the place to walk toward.
    Vec2 pursue(const link::View& view, const link::Player& me, world::Input& input);

    PlayStyle style_;
    bool has_been_hit_ = false;
    std::optional<Task> task_;
    std::shared_ptr<const world::TileMap> planned_on_;
    Ticks planned_at_;
    std::uint64_t progress_ = 0; ///< A hash that changes with each kill, harvest and docking.
    Ticks progress_at_;
    std::optional<Ticks> pressed_ready_at_;
};

} // namespace skerry::bot
