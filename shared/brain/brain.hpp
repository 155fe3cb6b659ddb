#pragma once

#include "shared/brain/attention.hpp"
#include "shared/brain/offence.hpp"
#include "shared/brain/requests.hpp"
#include "shared/brain/task.hpp"

#include <memory>
#include <optional>
#include <string>

namespace skerry::brain {

/// Decides a computer player's controls, for `skerry-bot` and for `skerry-lab balance`. It sees only the view
/// and has no clock, so the same skill and views always give the same controls.
class Brain {
public:
    explicit Brain(const Skill& skill) : skill_(skill) {}
    explicit Brain(PlayStyle style = PlayStyle::careful) : skill_{.style = style} {}

    /// Returns what it asks for apart from the fight, at a person's pace. Call this before `decide`.
    std::optional<world::Request> request(const WorldView& view);
    world::Input decide(const WorldView& view);

private:
    /// Returns the foe of its task, if it has one.
    const ShownEnemy* plan(const WorldView& view, const ShownPlayer& me);
    void follow_objective(const WorldView& view, const ShownPlayer& me);
    bool lingers_at_home(const WorldView& view, const ShownPlayer& me);
    bool waits_for_friends(const WorldView& view, const ShownPlayer& me, const ShownEnemy* foe);
    bool hesitates(const WorldView& view, const ShownEnemy* foe);
    bool is_stalled(const WorldView& view);
    /// Aims and presses buttons for the current task, and returns the place to walk toward.
    Vec2 pursue(const WorldView& view, const ShownPlayer& me, world::Input& input);

    Skill skill_;
    Attention attention_;
    Offence offence_;
    Requests requests_;
    bool has_been_hit_ = false;

    std::optional<Task> task_;
    std::shared_ptr<const world::TileMap> planned_on_;
    Ticks planned_at_;
    std::uint64_t progress_ =
        0; ///< A hash that changes with each kill, harvest, wound to a boss and docking.
    Ticks progress_at_;
    std::string objective_;
    Ticks objective_changed_at_;
    std::optional<Vec2> objective_at_;

    std::optional<Ticks> thought_at_; ///< When it last looked for something to ask for.
    std::optional<Ticks> asked_at_;
    std::optional<Ticks> pressed_ready_at_;
    std::optional<std::uint32_t> first_cycle_;
    // Each of these is when a wait began that must not go on for ever.
    std::optional<Ticks> lingering_since_;
    std::optional<Ticks> gathering_since_;
    std::optional<Ticks> fighting_since_;
};

} // namespace skerry::brain
