#include "shared/cli/command_line.hpp"
#include "tests/soak/soak.hpp"

#include <iostream>

namespace {

using namespace skerry;

int run(cli::Command command, const std::vector<std::string>& arguments) {
    int minutes = 4;
    std::uint64_t seed = 1;
    command.add("--minutes", &minutes, "Of simulated time",
                {.allowed = Range{4, 100'000}, .show_default = true});
    command.add("--seed", &seed, "Of the world, the links and all comings and goings",
                {.show_default = true});
    command.parse(arguments);
    soak::run(one_second * (60 * minutes), seed, std::cout);
    return core::exit_status::fine;
}

} // namespace

int main(int argc, char** argv) {
    const std::string description =
        "Plays the whole game in virtual time over bad links, and checks it on every tick.";
    return cli::run({.name = "skerry-soak", .description = description, .body = run, .has_version = false},
                    argc, argv);
}
