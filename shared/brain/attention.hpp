#pragma once

#include "shared/brain/skill.hpp"
#include "shared/replica/world_view.hpp"

#include <vector>

namespace skerry::brain {

/// The harmful attacks that a player is aware of. They point into the view. A lob is known by its telegraph.
struct Dangers {
    std::vector<const replica::Telegraph*> telegraphs;
    std::vector<const replica::Projectile*> projectiles;
};

/// Stands between the view and the dodging, and gives a player a person's delay and lapses.
class Attention {
public:
    /// Call this with each view. The result lasts until the next call, or until the view changes.
    const Dangers& notice(const replica::WorldView& view, const Skill& skill);

private:
    struct Sighting {
        std::uint32_t attack = 0;
        Ticks since;
    };

    std::vector<Sighting> on_show_; ///< Sorted by attack.
    std::vector<Sighting> earlier_;
    Dangers dangers_;
};

} // namespace skerry::brain
