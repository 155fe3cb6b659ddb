#pragma once

#include "server/content/read/library.hpp"
#include "server/scenario/file.hpp"
#include "server/scenario/runner.hpp"
#include "server/sim/report.hpp"

#include <doctest/doctest.h>

#include <string>

namespace skerry::test {

/// Reading the data takes longer than most fights do, so a test reads it once.
inline content::Library library_of(const document::DataFiles& data) {
    document::Findings findings;
    content::Library library = content::read_library(data, findings);
    REQUIRE_MESSAGE(findings.errors() == 0, text_of(findings.problems()));
    return library;
}

/// Plays a scenario with the given data, calling `watch(report, events)` after each tick.
template <typename Watch>
void play(const std::string& text, const content::Library& data, Watch watch) {
    document::Findings findings;
    std::optional<scenario::Scenario> read = scenario::read_scenario("fight.json", text, data, findings);
    REQUIRE_MESSAGE(read.has_value(), text_of(findings.problems()));
    for (scenario::Runner runner(std::move(*read)); !runner.finished();) {
        const std::span<const world::Event> events = runner.step();
        watch(sim::report(runner.world()), events);
    }
}

} // namespace skerry::test
