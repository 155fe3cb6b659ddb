#pragma once

#include "server/scenario/expectation.hpp"
#include "server/scenario/scenario.hpp"
#include "server/scenario/tracker.hpp"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace skerry::scenario {

/// Checks a run against its scenario's expectations, tick by tick. It keeps each expectation's progress, and
/// no history.
class Judge {
public:
    explicit Judge(const Scenario& scenario);

    /// Call after every step.
    void observe(const sim::Report& world, std::span<const world::Event> events);

    /// For each expectation that does not hold, its file and line, what it says and what was seen.
    std::vector<std::string> failures() const;

private:
    /// An enemy that some expectation is about.
    struct Subject {
        ActorId id{};
        std::optional<Vec2> at;
        Vec2 step;
        std::optional<Vec2> shot_at;
        std::vector<std::pair<std::size_t, Tracker>> trackers; ///< By the expectation's index.
    };

    void enrol(const sim::Report& world);
    std::string fault_of(const Expectation& expectation, const Tracker& tracker, std::uint32_t enemy,
                         bool appeared) const;
    static Moment follow(Subject& subject, std::uint32_t index, const sim::Report& world);

    std::vector<std::shared_ptr<const Expectation>> expectations_;
    std::size_t players_;
    std::map<std::uint32_t, Subject> subjects_; ///< By spawn index.
    std::optional<std::uint32_t> enrolled_up_to_;
};

} // namespace skerry::scenario
