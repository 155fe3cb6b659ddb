#include "server/lab/sweep.hpp"

#include "server/lab/output.hpp"
#include "server/scenario/judge.hpp"
#include "server/scenario/runner.hpp"
#include "shared/core/program.hpp"

#include <fmt/core.h>

#include <iostream>

namespace skerry::lab {
namespace {

std::vector<std::string> failures_of_run(const scenario::Scenario& scenario) {
    scenario::Judge judge(scenario);
    scenario::Runner runner(scenario);
    while (!runner.finished()) {
        const std::span<const world::Event> events = runner.step();
        judge.observe(sim::report(runner.world()), events);
    }
    return judge.failures();
}

} // namespace

int sweep_seeds(scenario::Scenario scenario, const SimOptions& options) {
    if (*options.seeds == 0) {
        return refuse({"--seeds must be at least 1"});
    }
    if (options.trace || options.timeline || !options.record.empty()) {
        return refuse({"--seeds makes many runs; to look into one of them, give its --seed instead"});
    }
    std::uint32_t held = 0;
    for (std::uint32_t i = 0; i < *options.seeds; ++i) {
        scenario.setup.seed = options.seed.value_or(1) + i;
        const std::vector<std::string> failures = failures_of_run(scenario);
        for (const std::string& failure : failures) {
            std::cerr << fmt::format("seed {}: {}\n", scenario.setup.seed, failure);
        }
        held += failures.empty() ? 1 : 0;
    }
    std::cout << fmt::format("{} held with {} of {}\n", counted(scenario.expectations.size(), "expectation"),
                             held, counted(*options.seeds, "seed"));
    return flush_output(held == *options.seeds ? core::exit_status::fine : core::exit_status::failed);
}

} // namespace skerry::lab
