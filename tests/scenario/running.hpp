#pragma once

#include "server/scenario/file.hpp"
#include "server/scenario/judge.hpp"
#include "server/scenario/runner.hpp"

#include <doctest/doctest.h>

#include <string>

namespace skerry::test {

/// Reads a scenario on the bundled data, which is loaded only once.
inline scenario::Loaded read_scenario(const std::string& text, const std::string& name = "fight.json") {
    static const content::Library bundled = [] {
        document::Findings findings;
        return content::read_library(content::read_data(), findings);
    }();
    document::Findings findings;
    std::optional<scenario::Scenario> read = scenario::read_scenario(name, text, bundled, findings);
    return {std::move(read), findings.problems()};
}

inline scenario::Scenario valid_scenario(const std::string& text, const std::string& name = "fight.json") {
    scenario::Loaded loaded = read_scenario(text, name);
    REQUIRE_MESSAGE(loaded.scenario.has_value(), text_of(loaded.problems));
    return std::move(*loaded.scenario);
}

/// Runs a scenario to its end, and gives its failures, one on each line.
inline std::string failures_of(const scenario::Scenario& fight) {
    scenario::Judge judge(fight);
    scenario::Runner runner(fight);
    while (!runner.finished()) {
        const std::span<const world::Event> events = runner.step();
        judge.observe(sim::report(runner.world()), events);
    }
    std::string lines;
    for (const std::string& failure : judge.failures()) {
        lines += failure + "\n";
    }
    return lines;
}

} // namespace skerry::test
