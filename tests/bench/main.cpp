#include "shared/cli/command_line.hpp"
#include "shared/threads/thread_crew.hpp"
#include "tests/bench/measure.hpp"

#include <iostream>

namespace {

using namespace skerry;

int run(cli::Command command, const std::vector<std::string>& arguments) {
    bench::Options options;
    bool print_scenario = false;
    constexpr auto scenes = names_of(bench::SceneKind{});
    const cli::Parser read_scene = [&](const std::string& name) {
        options.scene = core::from_name<bench::SceneKind>(name);
        return Done{};
    };
    command.add("--quick", &options.quick,
                "Take a fifth as many rounds, and leave out the large scenes but open and horde");
    command.add("--json", &options.json, "Print one line of JSON for each case");
    command.add("--scene", read_scene, "Only this scene",
                {.allowed = std::vector<std::string>(scenes.begin(), scenes.end())});
    command.add("--enemies", &options.enemies, "In place of 1,000 and 10,000",
                {.allowed = Range<int>{100, core::max_living_enemies}});
    command.add("--sweep", &options.sweep,
                "In place of those: eight sizes from 1,000 to 131,072, for scripts/plot-cost");
    command.add("--pile-ups", &options.pile_ups, "Only the scenes that start in overlaps, each against open");
    command.add("--threads", &options.threads, "Also play each scene on this many threads, and give the gain",
                {.allowed = Range<int>{1, threads::ThreadCrew::most_hands}});
    command.add("--no-peer", &options.no_peer,
                "Leave out DetourCrowd, as is always done above 16,384 enemies");
    command.add("--no-wire", &options.no_wire, "Leave out the snapshots");
    command.add("--clients", &options.clients,
                "Measure only what this many clients get from a byte budget: join times and staleness",
                {.allowed = Range<int>{3, core::max_seats}});
    command.add("--kbit", &options.kilobits, "Each client's budget, in kilobits a second",
                {.allowed = Range<int>{120, 1'000'000}, .needs = {"--clients"}});
    command.add("--loss", &options.loss_percent, "The percentage of datagrams lost each way",
                {.allowed = Range<int>{0, 50}, .needs = {"--clients"}});
    command.add("--print-scenario", &print_scenario,
                "Print the scene as a scenario file, and measure nothing",
                {.needs = {"--scene", "--enemies"}});
    command.parse(arguments);
    if (print_scenario) {
        std::cout << bench::scenario_text(*options.scene, *options.enemies);
    } else {
        bench::report(options);
    }
    return core::exit_status::fine;
}

} // namespace

int main(int argc, char** argv) {
    const std::string description =
        "Times Skerry's simulation and snapshots, beside DetourCrowd. Times are for each enemy and tick.";
    return cli::run({"skerry-bench", description, run}, argc, argv);
}
