#include "shared/core/exit_status.hpp"
#include "shared/core/program.hpp"
#include "shared/core/version.hpp"
#include "tests/bench/report.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace {

using namespace skerry;

int run(int argc, char** argv) {
    CLI::App app(
        "Times Skerry's simulation and snapshots, beside DetourCrowd. Times are for each enemy and tick.",
        "skerry-bench");
    app.set_version_flag("--version", "skerry-bench " + std::string(core::release_version()));
    bench::Options options;
    bool print_scenario = false;
    app.add_flag("--quick", options.quick,
                 "Take a fifth as many rounds, and leave out the large scenes but open and horde");
    app.add_flag("--json", options.json, "Print one line of JSON for each case");
    constexpr auto scenes = names_of(bench::SceneKind{});
    CLI::Option* const scene =
        app.add_option_function<std::string>(
               "--scene",
               [&](const std::string& name) { options.scene = core::from_name<bench::SceneKind>(name); },
               "Only this scene")
            ->check(CLI::IsMember(std::vector<std::string>(scenes.begin(), scenes.end())));
    CLI::Option* const enemies = app.add_option("--enemies", options.enemies, "In place of 1,000 and 10,000")
                                     ->check(CLI::Range(100, static_cast<int>(core::max_living_enemies)));
    app.add_flag("--print-scenario", print_scenario,
                 "Print the scene as a scenario file, and measure nothing")
        ->needs(scene, enemies);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? core::exit_status::fine : core::exit_status::bad_input;
    }
    if (print_scenario) {
        std::cout << bench::scenario_text(*options.scene, *options.enemies);
    } else {
        bench::report(options);
    }
    return core::exit_status::fine;
}

} // namespace

int main(int argc, char** argv) {
    return core::run_program("skerry-bench: ", run, argc, argv);
}
