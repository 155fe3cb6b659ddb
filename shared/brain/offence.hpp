#pragma once

#include "shared/brain/foes.hpp"
#include "shared/brain/skill.hpp"

namespace skerry::brain {

/// Strikes and casts at whatever is in reach, whatever the task.
class Offence {
public:
    /// `chosen` is struck before any other foe in reach. With `only_in_answer`, a foe is attacked only as it
    /// recovers from its own attack.
    void attack(const WorldView& view, const ShownPlayer& me, const Skill& skill, const ShownEnemy* chosen,
                bool only_in_answer, world::Input& input);

private:
    std::optional<Ticks> cast_at_;
};

} // namespace skerry::brain
