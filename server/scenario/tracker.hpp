#pragma once

#include "server/scenario/expectation.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace skerry::scenario {

/// Tracks one expectation for one enemy through a run.
class Tracker {
public:
    explicit Tracker(const Expectation& expectation) : expectation_(&expectation) {}

    /// Takes in one tick, as one moment for each of its events.
    void observe(std::span<const Moment> moments);
    /// Why the expectation does not hold of the ticks so far; empty if it does.
    std::string fault() const;

private:
    struct Spell {
        Ticks began;
        Vec2 moved;
    };

    bool counts(const Moment& moment) const;
    void watch_spell(const Moment* holding, Ticks now);
    void end_spell(Ticks now);
    void fail(std::string fault);
    std::string what_was_seen() const;
    void note(const Condition& awaited, const Moment& moment);

    const Expectation* expectation_;
    std::string fault_; ///< The first.
    bool any_counted_ = false;
    std::size_t reached_ = 0; ///< How many conditions of a sequence have held.
    Ticks reached_at_;
    /// For each test of the awaited condition, the values that its fact took: words, and the span of numbers.
    std::vector<std::pair<std::vector<std::string>, std::optional<Range<double>>>> noted_;
    std::optional<Spell> spell_;
    std::optional<Ticks> last_began_;
    std::int32_t spells_ = 0;
};

} // namespace skerry::scenario
