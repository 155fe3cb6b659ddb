#pragma once

#include "server/scenario/scenario.hpp"

#include <span>
#include <vector>

namespace skerry::scenario {

/// Plays a scenario a tick at a time. Its players join on the first tick.
class Runner {
public:
    explicit Runner(Scenario scenario);

    /// See `sim::employ`.
    void employ(const core::Crew& crew) { sim::employ(*world_, crew); }

    /// Whether the scenario's time is up. It may be stepped further all the same.
    bool finished() const;
    /// Runs one tick, with `extra` after the scenario's own commands. A seat that has an input in `extra`
    /// takes that in place of its script's. The events last until the next call.
    std::span<const world::Event> step(const sim::TickInput& extra = {}, const sim::PassListener& after = {});

    const Scenario& scenario() const { return scenario_; }
    const sim::World& world() const { return *world_; }
    /// All that the last step gave the simulation.
    const sim::TickInput& last_input() const { return input_; }

private:
    /// How far a player has got with its script.
    struct Progress {
        std::size_t next = 0;
        std::optional<Vec2> goal;
        Ticks strike_until;
        Ticks cast_until;
        Angle aim;
        world::TechniqueId technique{};
    };

    world::Input scripted_input(Seat seat, Ticks now);

    Scenario scenario_;
    sim::WorldPtr world_;
    sim::TickInput input_;
    std::vector<Progress> progress_;
    std::size_t next_blow_ = 0;
    std::uint32_t first_listed_ = 0; ///< The spawn index of the first enemy of the scenario's own list.
};

} // namespace skerry::scenario
