#pragma once

#include "server/lab/timeline/event_words.hpp"

#include <map>
#include <span>
#include <vector>

namespace skerry::lab {

/// Finds the enemies' attacks that hit nobody. A miss has no event, so each attack is followed until its last
/// shot or area is gone.
class Misses {
public:
    /// Call this after each step. Gives a sentence for each attack that has just turned out to be a miss.
    std::vector<Sentence> observe(const sim::World& world, std::span<const world::Event> events,
                                  const Cast& cast);

private:
    struct Attempt {
        ActorId source{};
        ActorId target{};
        std::string name;
        std::uint16_t index = 0; ///< As its events give it.
        std::uint32_t ids = 0;   ///< How many ids its shots have between them.
        Ticks opens;
        Ticks last_live;
        bool fired = false;
        bool landed = false; ///< It hit someone, or was dodged through, which has a line of its own.
        Length nearest = INT32_MAX;
        std::string_view excuse{}; ///< What saved its target when it came nearest.
    };

    Attempt* attempt_with(std::uint32_t id);
    void follow_attackers(const sim::World& world);
    void follow_deliveries(const sim::World& world);

    std::map<std::uint32_t, Attempt> attempts_; ///< By the attack's first id.
};

} // namespace skerry::lab
