#pragma once

#include "shared/brain/skill.hpp"
#include "shared/replica/world_view.hpp"

#include <vector>

namespace skerry::brain {

struct SeenTelegraph {
    const replica::Telegraph* telegraph = nullptr;
    /// It covers its ground for longer than any dodge, as a beam or a fire does, so it must be kept out of.
    bool lasting = false;
    std::int32_t turn = 0; ///< How fast a lasting one is seen to sweep, in 65,536ths of a turn a tick.
};

/// The harmful attacks that a player is aware of. They point into the view. A lob is known by its telegraph.
struct Dangers {
    std::vector<SeenTelegraph> telegraphs;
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
        Angle facing;
        Ticks faced_at;
        std::int32_t turn = 0;
    };

    /// Notes that an attack is on show, and gives what is known of it.
    Sighting sight(std::uint32_t attack, Angle facing, Ticks now);

    std::vector<Sighting> on_show_; ///< Sorted by attack.
    std::vector<Sighting> earlier_;
    Dangers dangers_;
};

} // namespace skerry::brain
