#pragma once

#include "client/link/view.hpp"

#include <deque>
#include <map>

namespace skerry::view::guide {

/// All the damage that one cause has lately done to the player.
struct Harm {
    std::string cause; ///< Such as "Elite Gull", "Burn from Newt" or "The land".
    std::int64_t damage = 0;
    std::int32_t times = 0;

    bool operator==(const Harm&) const = default;
};

/// Remembers what has hit the player, so that one who goes down can be told why.
class BlowLog {
public:
    /// Call this once for each view.
    void update(const link::View& view);
    /// Returns the harm of the last seconds for which the player stood. The latest cause comes first.
    std::vector<Harm> harms() const;

private:
    struct Blow {
        std::string cause;
        std::int32_t damage = 0;
        double tick = 0;
    };
    struct Attacker {
        std::string name;
        double tick = 0;
    };

    /// Returns an empty string for an attacker that was never seen.
    std::string name_of_attacker(const link::View& view, ActorId id);
    void note(const link::View& view, const world::Event& event);

    std::deque<Blow> blows_;
    /// A shot, a blast or a poison may outlast the enemy that made it, so its name is kept for a while.
    std::map<ActorId, Attacker> attackers_;
    ActorId victim_{};
    bool was_down_ = false;
};

} // namespace skerry::view::guide
