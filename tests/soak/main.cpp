#include "shared/core/exit_status.hpp"
#include "shared/core/program.hpp"
#include "tests/soak/soak.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace {

using namespace skerry;

int run(int argc, char** argv) {
    CLI::App app("Plays the whole game in virtual time over bad links, and checks it on every tick.",
                 "skerry-soak");
    int minutes = 4;
    std::uint64_t seed = 1;
    app.add_option("--minutes", minutes, "Of simulated time")
        ->check(CLI::Range(4, 100'000))
        ->capture_default_str();
    app.add_option("--seed", seed, "Of the world, the links and all comings and goings")
        ->capture_default_str();
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? core::exit_status::fine : core::exit_status::bad_input;
    }
    soak::run(one_second * (60 * minutes), seed, std::cout);
    return core::exit_status::fine;
}

} // namespace

int main(int argc, char** argv) {
    return core::run_program("skerry-soak: ", run, argc, argv);
}
