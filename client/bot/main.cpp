#include "client/bot/run.hpp"
#include "client/link/arguments.hpp"
#include "shared/core/program.hpp"
#include "shared/core/version.hpp"

#include <CLI/CLI.hpp>

#include <iostream>
#include <sstream>

namespace {

using namespace skerry;

int parse_and_run(int argc, char** argv) {
    const std::vector<std::string> arguments = link::take_arguments(argc, argv);
    bot::Options options;
    CLI::App app("A headless Skerry player that sees only what a client sees.", "skerry-bot");
    app.set_version_flag("--version", "skerry-bot " + std::string(core::release_version()));
    app.add_option("INVITE", options.invite, "skerry://HOST:PORT/SECRET, or - to read it from standard input")
        ->required();
    app.add_option("--name", options.name, "The name that others see")->type_name("NAME");
    app.add_option("--profile", options.profile, "Keep the identity here, to take the same seat again")
        ->type_name("DIR");
    app.add_option("--seconds", options.seconds,
                   "Leave this long after joining; without it, play until interrupted")
        ->type_name("N")
        ->check(CLI::Range(0.0, 1e9).description(""));
    app.add_option("--count", options.count, "How many bots to run")
        ->type_name("N")
        ->check(CLI::Range(1, 2 * static_cast<int>(core::max_seats)).description(""));
    app.add_flag_callback("--no-dodge", [&] { options.temper = bot::Temper::reckless; }, "Heed no telegraph");
    app.add_flag_callback("--idle", [&] { options.temper = bot::Temper::idle; }, "Stand still");
    app.add_option("--keylog", options.key_log, "Add each connection's keys to this file")->type_name("FILE");
    app.add_option("--record", options.record, "Write a capture; with --count, also FILE-2, FILE-3...")
        ->type_name("FILE");
    app.add_flag("--force", options.force, "Let --record and --keylog replace a file");
    app.add_flag("--json", options.json, "Print one line of JSON for each bot at its end");
    try {
        // CLI11 takes them last first.
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        std::ostringstream complaint;
        const bool fine = app.exit(error, std::cout, complaint) == 0;
        std::cerr << link::without_secrets(complaint.str());
        return fine ? core::exit_status::fine : core::exit_status::bad_input;
    }
    return bot::run(options);
}

} // namespace

int main(int argc, char** argv) {
    return core::run_program("skerry-bot: ", parse_and_run, argc, argv);
}
