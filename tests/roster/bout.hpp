#pragma once

#include "server/scenario/runner.hpp"
#include "server/sim/report.hpp"

#include <doctest/doctest.h>

#include <string>

namespace skerry::test {

/// Plays a scenario with the given data, calling `watch(report, events)` after each tick.
template <typename Watch>
void play(const std::string& text, const document::DataFiles& data, Watch watch) {
    scenario::Loaded loaded = scenario::load_text(text, data);
    REQUIRE_MESSAGE(loaded.scenario.has_value(), text_of(loaded.problems));
    for (scenario::Runner runner(std::move(*loaded.scenario)); !runner.finished();) {
        const std::span<const world::Event> events = runner.step();
        watch(sim::report(runner.world()), events);
    }
}

} // namespace skerry::test
