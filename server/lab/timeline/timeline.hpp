#pragma once

#include "server/lab/timeline/event_words.hpp"
#include "server/lab/timeline/hindrances.hpp"
#include "server/lab/timeline/misses.hpp"
#include "shared/replica/messages/inspection.hpp"

#include <iosfwd>
#include <map>
#include <set>
#include <span>

namespace skerry::lab {

/// Tells a fight as a story, with a line for each event, and for each decision with its reason.
class Timeline {
public:
    /// Both must outlive the timeline. It prints its heading at once.
    Timeline(const sim::World& world, std::ostream& out);

    /// Give this to each step. An enemy's reasons must be read before it chooses: afterwards, the attack that
    /// it chose is already cooling down.
    sim::PassListener listener();
    /// Call this after each step.
    void tell(std::span<const world::Event> events);
    /// Tells what was being held back in case it was repeated.
    void finish();

private:
    /// What has been told of one enemy.
    struct Thread {
        const enemy::defs::Enemy* kind = nullptr;
        bool may_choose = false;
        std::optional<replica::Inspection> before;       ///< As it stood when its turn came on this tick.
        const enemy::defs::Behavior* behavior = nullptr; ///< The last that it chose.
        std::string doing;
        Ticks doing_since;
        std::map<std::string, Ticks> left_at; ///< When it last left each behavior, since its last attack.
        std::map<std::string, std::string>
            objections;                 ///< The last told of each behavior, without its figures.
        std::set<std::string> wavering; ///< The behaviors among which it has changed untold.
        std::size_t untold = 0;
    };

    void tell_event(const world::Event& event, const sim::Report& report);
    void tell_decision(const sim::EnemyReport& enemy, bool attacks);
    std::string distance_words(const sim::EnemyReport& enemy, const replica::Inspection& seen) const;
    std::string reasons_for(const sim::EnemyReport& enemy, Thread& thread) const;
    void tell_wavering(ActorId enemy, Thread& thread);
    void print(ActorId who, std::string_view what);

    const sim::World* world_;
    std::ostream* out_;
    std::uint32_t epoch_;
    Cast cast_;
    Hindrances hindrances_;
    Misses misses_;
    std::map<ActorId, Thread> threads_;
};

} // namespace skerry::lab
