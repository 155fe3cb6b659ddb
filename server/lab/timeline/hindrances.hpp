#pragma once

#include "server/lab/timeline/event_words.hpp"

#include <map>
#include <set>
#include <span>
#include <vector>

namespace skerry::lab {

/// Finds what holds players up, none of which has an event: being knocked down, getting up, and the buttons
/// that do nothing meanwhile.
class Hindrances {
public:
    /// Call this after the players' pass, while the world still holds the tick's inputs.
    void note_presses(const sim::World& world);
    /// Call this after each step.
    std::vector<Sentence> observe(const sim::World& world, std::span<const world::Event> events);

private:
    struct Plight {
        std::optional<Ticks> fell_at;
        std::set<world::EventType> pressed; ///< On this tick, each as the event that it would cause.
        std::set<world::EventType> refused; ///< Those already told, since the player was last free.
    };

    std::map<Seat, Plight> plights_;
};

} // namespace skerry::lab
