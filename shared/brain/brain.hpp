#pragma once

#include "shared/brain/attention.hpp"
#include "shared/brain/task.hpp"

#include <memory>
#include <optional>

namespace skerry::brain {

/// Decides a computer player's controls, for `skerry-bot` and for `skerry-lab balance`. It sees only the view
/// and has no clock, so the same skill and views always give the same controls.
class Brain {
public:
    explicit Brain(const Skill& skill) : skill_(skill) {}
    explicit Brain(PlayStyle style = PlayStyle::careful) : skill_{.style = style} {}

    world::Input decide(const WorldView& view);

private:
    void plan(const WorldView& view, const ShownPlayer& me);
    bool hesitates(const WorldView& view);
    bool is_stalled(const WorldView& view);
    /// Aims and presses buttons for the current task, and returns the place to walk toward.
    Vec2 pursue(const WorldView& view, const ShownPlayer& me, world::Input& input);

    Skill skill_;
    Attention attention_;
    bool has_been_hit_ = false;
    std::optional<Ticks> fighting_since_;
    std::optional<Task> task_;
    std::shared_ptr<const world::TileMap> planned_on_;
    Ticks planned_at_;
    std::uint64_t progress_ = 0; ///< A hash that changes with each kill, harvest and docking.
    Ticks progress_at_;
    std::optional<Ticks> pressed_ready_at_;
};

} // namespace skerry::brain
