#include "server/lab/commands.hpp"
#include "shared/core/exit_status.hpp"
#include "shared/core/version.hpp"

#include <CLI/CLI.hpp>

#include <charconv>

namespace {

using namespace skerry;

/// CLI11 would wrap a negative number round, and read a leading zero as octal.
std::uint64_t seed_from(const std::string& text) {
    std::uint64_t seed = 0;
    const char* end = text.data() + text.size();
    if (const auto read = std::from_chars(text.data(), end, seed);
        read.ec != std::errc{} || read.ptr != end) {
        throw CLI::ValidationError("--seed", "expected a whole number from 0 to 18446744073709551615");
    }
    return seed;
}

int run(int argc, char** argv) {
    CLI::App app("Checks Skerry's data and runs its scenarios.", "skerry-lab");
    app.set_version_flag("--version", "skerry-lab " + std::string(core::release_version()));
    app.require_subcommand(1);
    int status = core::exit_status::fine;

    std::string overlay;
    CLI::App* check = app.add_subcommand("check", "Validate the bundled data, with DIR laid over it");
    check->add_option("DIR", overlay, "A directory of your own data files");
    check->callback([&] { status = lab::check_data(overlay); });

    std::string token;
    std::vector<std::string> names;
    CLI::App* clip = app.add_subcommand("clip", "Print the clip that a token finds, or \"none\"");
    clip->add_option("TOKEN", token, "What is looked for; \"atk\" is an attack's main clip")->required();
    clip->add_option("NAME", names, "The rig's clips");
    clip->callback([&] { status = lab::print_clip(token, names); });

    lab::SimOptions options;
    CLI::App* sim = app.add_subcommand("sim", "Run a scenario, and exit 1 if an expectation does not hold");
    sim->add_option("SCENARIO", options.scenario, "The scenario's file")->required();
    sim->add_option("--data", options.overlay, "A directory to lay over the bundled data")->type_name("DIR");
    sim->add_flag("--trace", options.trace, "Print one line of JSON for each tick, and nothing else");
    sim->add_option_function<std::string>(
           "--seed", [&](const std::string& text) { options.seed = seed_from(text); },
           "In place of the scenario's seed")
        ->type_name("N");
    sim->callback([&] { status = lab::simulate(options); });

    std::string kind;
    CLI::App* schema = app.add_subcommand("schema", "Print the JSON Schema of a kind of data file");
    schema->add_option("KIND", kind, "enemy, model, technique, land, scenario, or a tuning file's name")
        ->required();
    schema->callback([&] { status = lab::print_schema(kind); });

    app.add_subcommand("reference", "Print every key of every data file, as Markdown")->callback([&] {
        status = lab::print_reference();
    });

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? core::exit_status::fine : core::exit_status::bad_input;
    }
    return status;
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return core::exit_status::failed;
    }
}
