#include "server/lab/captures.hpp"
#include "server/lab/commands.hpp"
#include "server/lab/import.hpp"
#include "shared/core/exit_status.hpp"
#include "shared/core/program.hpp"
#include "shared/core/user_path.hpp"
#include "shared/core/version.hpp"
#include "shared/net/invite.hpp"

#include <CLI/CLI.hpp>

#include <charconv>
#include <csignal>
#include <iostream>
#include <limits>
#include <sstream>

namespace {

using namespace skerry;

/// CLI11 would wrap a negative number round, and read a leading zero as octal.
template <typename Number, typename Target>
CLI::Option* add_whole_number(CLI::App& command, const std::string& name, Target& target,
                              const std::string& help) {
    const auto read = [name, &target](const std::string& text) {
        Number number = 0;
        const char* end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, number);
        if (error != std::errc{} || stop != end || text.starts_with('-')) {
            throw CLI::ValidationError(name, "expected a whole number from 0 to " +
                                                 std::to_string(std::numeric_limits<Number>::max()));
        }
        target = Target{number};
    };
    return command.add_option_function<std::string>(name, read, help)->type_name("N");
}

/// No shell expands the `~` in `--output=~/x`, nor anything that a script or a launcher passes.
CLI::Option* add_path(CLI::App& command, const std::string& name, std::string& target,
                      const std::string& help) {
    const auto read = [name, &target](const std::string& text) {
        if (text == "-") {
            throw CLI::ValidationError(name,
                                       "for a stream give /dev/stdin or /dev/stdout, and for a file ./-");
        }
        const Result<std::filesystem::path> path = core::user_path(text);
        if (!path) {
            throw CLI::ValidationError(name, path.error().message);
        }
        target = path->string();
    };
    return command.add_option_function<std::string>(name, read, help);
}

void add_force(CLI::App& command, bool& force) {
    command.add_flag("--force", force, "Replace the output if it exists");
}

/// What the commands that read captures are given.
struct CaptureArguments {
    std::string path;
    bool json = false;
    lab::CutOptions cut;
    std::string output;
    bool force = false;
    std::string overlay;
    Ticks tick;
    ActorId enemy{};
};

void add_capture_commands(CLI::App& app, CaptureArguments& given, int& status) {
    const auto add = [&](const std::string& name, const std::string& help) {
        CLI::App* command = app.add_subcommand(name, help);
        add_path(*command, "CAPTURE", given.path, "A .skcap file")->required();
        return command;
    };

    CLI::App* list =
        app.add_subcommand("list", "Print each capture's time, land, players and marked moments");
    add_path(*list, "DIR", given.path, "A folder of captures")->required();
    list->add_flag("--json", given.json, "Print a line of JSON for each");
    list->callback([&] { status = lab::list_captures(given.path, given.json); });

    CLI::App* info = add("info", "Describe a capture, and test its checksums");
    info->add_flag("--json", given.json, "Print one line of JSON");
    info->callback([&] { status = lab::print_info(given.path, given.json); });

    add("dump", "Print every record of a capture, as JSON Lines")->callback([&] {
        status = lab::dump_capture(given.path);
    });

    CLI::App* cut = add("cut", "Make a clip for watching");
    cut->add_option("--from", given.cut.from, "Seconds into the capture")->type_name("S")->required();
    cut->add_option("--to", given.cut.to, "Seconds into the capture")->type_name("S")->required();
    cut->add_flag("--anonymous", given.cut.anonymous, "Leave out names, chat and the date");
    add_path(*cut, "--output", given.cut.output, "The clip")->type_name("CAPTURE")->required();
    add_force(*cut, given.cut.force);
    cut->callback([&] { status = lab::cut_capture(given.path, given.cut); });

    CLI::App* anonymise =
        add("anonymise", "Copy a whole capture without names, chat or dates; it still verifies");
    anonymise->alias("anonymize");
    add_path(*anonymise, "--output", given.output, "The copy")->type_name("CAPTURE")->required();
    add_force(*anonymise, given.force);
    anonymise->callback([&] { status = lab::anonymise_capture(given.path, given.output, given.force); });

    CLI::App* verify = add("verify", "Simulate a server capture again, and exit 1 if any tick differs");
    add_path(*verify, "--data", given.overlay, "Edited data files: find the first decision that they change")
        ->type_name("DIR");
    verify->callback([&] {
        status = given.overlay.empty() ? lab::verify_capture(given.path)
                                       : lab::compare_with_edits(given.path, given.overlay);
    });

    CLI::App* explain =
        add("explain", "Print an enemy's state and target, and why each behavior holds or fails");
    add_whole_number<std::int32_t>(*explain, "--tick", given.tick, "As list and dump number it")->required();
    add_whole_number<std::uint32_t>(*explain, "--enemy", given.enemy, "Its actor id; 0 lists the enemies")
        ->type_name("ACTOR_ID")
        ->required();
    explain->callback([&] { status = lab::explain_enemy(given.path, given.tick, given.enemy); });
}

CLI::App* add_import(CLI::App& app, lab::ImportOptions& options) {
    CLI::App* command =
        app.add_subcommand("import", "Make a client capture of a pcap or pcapng file, gzipped or not");
    add_path(*command, "PCAP", options.packets, "Packets from tcpdump or Wireshark")->required();
    add_path(*command, "--keylog", options.key_log, "The keys that either end wrote")
        ->type_name("FILE")
        ->required();
    add_path(*command, "--output", options.output, "The capture to write")->type_name("CAPTURE")->required();
    command->add_option("--client", options.client, "Whose view, if the file has several")
        ->type_name("NAME|NUMBER");
    add_force(*command, options.force);
    return command;
}

int run(int argc, char** argv) {
    // A limit on the size of files is then a failed write like any other.
    std::signal(SIGXFSZ, SIG_IGN);
    CLI::App app("Checks Skerry's data, runs its scenarios and reads its captures.", "skerry-lab");
    app.set_version_flag("--version", "skerry-lab " + std::string(core::release_version()));
    app.require_subcommand(1);
    int status = core::exit_status::fine;

    std::string overlay;
    CLI::App* check = app.add_subcommand("check", "Validate the bundled data, with DIR laid over it");
    add_path(*check, "DIR", overlay, "A directory of your own data files");
    check->callback([&] { status = lab::check_data(overlay); });

    std::string token;
    std::vector<std::string> names;
    CLI::App* clip = app.add_subcommand("clip", "Print the clip that a token finds, or \"none\"");
    clip->add_option("TOKEN", token, "What is looked for; \"atk\" is an attack's main clip")->required();
    clip->add_option("NAME", names, "The rig's clips");
    clip->callback([&] { status = lab::print_clip(token, names); });

    lab::SimOptions options;
    CLI::App* sim = app.add_subcommand("sim", "Run a scenario, and exit 1 if an expectation does not hold");
    add_path(*sim, "SCENARIO", options.scenario, "The scenario's file")->required();
    add_path(*sim, "--data", options.overlay, "A directory to lay over the bundled data")->type_name("DIR");
    sim->add_flag("--trace", options.trace, "Print one line of JSON for each tick, and nothing else");
    add_whole_number<std::uint64_t>(*sim, "--seed", options.seed, "In place of the scenario's seed");
    add_path(*sim, "--record", options.record, "Write a capture of the run")->type_name("FILE");
    add_force(*sim, options.force);
    sim->callback([&] { status = lab::simulate(options); });

    CaptureArguments capture_arguments;
    add_capture_commands(app, capture_arguments, status);

    lab::ImportOptions packets;
    add_import(app, packets)->callback([&] { status = lab::import_packets(packets); });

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
        std::ostringstream complaint;
        const int parse_status = app.exit(error, std::cout, complaint);
        std::cerr << net::without_invites(complaint.str());
        return parse_status == 0 ? core::exit_status::fine : core::exit_status::bad_input;
    }
    return status;
}

} // namespace

int main(int argc, char** argv) {
    return core::run_program("error: ", run, argc, argv);
}
