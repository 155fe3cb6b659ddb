#include "server/lab/commands.hpp"
#include "shared/cli/command_line.hpp"
#include "shared/platform/directories.hpp"
#include "shared/platform/process.hpp"
#include "shared/text/text.hpp"

#include <limits>

namespace {

using namespace skerry;

/// CLI11's own parser would wrap a negative number round, and read a leading zero as octal.
template <typename Number, typename Target>
cli::Parser whole_number_in(Target& target) {
    return [&target](const std::string& text) -> Result<Done> {
        Number number = 0;
        if (!text::read_number(text, number) || text.starts_with('-')) {
            return Error{"expected a whole number from 0 to " +
                         std::to_string(std::numeric_limits<Number>::max())};
        }
        target = Target{number};
        return Done{};
    };
}

/// No shell expands the `~` in `--output=~/x`, nor anything that a script or a launcher passes.
cli::Parser path_in(std::string& target) {
    return [&target](const std::string& text) -> Result<Done> {
        if (text == "-") {
            return Error{"for a stream give /dev/stdin or /dev/stdout, and for a file ./-"};
        }
        const Result<std::filesystem::path> path = platform::user_path(text);
        if (!path) {
            return path.error();
        }
        target = path->string();
        return Done{};
    };
}

/// Holds the arguments of every subcommand, and the exit status of the one that is given.
struct Lab {
    cli::Command root;
    int status = core::exit_status::fine;
    std::string path;
    std::string overlay;
    std::string output;
    std::string word;
    std::vector<std::string> names;
    bool json = false;
    bool force = false;
    Ticks tick;
    ActorId enemy{};
    lab::SimOptions sim;
    lab::CutOptions cut;
    lab::ImportOptions packets;

    cli::Command add(const std::string& name, const std::string& help, const std::function<int()>& action,
                     const std::string& alias = "") {
        return root.add_subcommand(name, help,
                                   {.alias = alias, .action = [this, action] { status = action(); }});
    }

    cli::Command add_for_capture(const std::string& name, const std::string& help,
                                 const std::function<int()>& action, const std::string& alias = "") {
        const cli::Command command = add(name, help, action, alias);
        command.add("CAPTURE", path_in(path), "A .skcap file", {.required = true});
        return command;
    }
};

void add_force(cli::Command command, bool& force) {
    command.add("--force", &force, "Replace the output if it exists");
}

void add_data_commands(Lab& given) {
    cli::Command command = given.add("check", "Validate the bundled data, with DIR laid over it",
                                     [&] { return lab::check_data(given.overlay); });
    command.add("DIR", path_in(given.overlay), "A directory of your own data files");

    command = given.add("clip", "Print the clip that a token finds, or \"none\"",
                        [&] { return lab::print_clip(given.word, given.names); });
    command.add("TOKEN", &given.word, "What is looked for; \"atk\" is an attack's main clip",
                {.required = true});
    command.add("NAME", &given.names, "The rig's clips");

    command = given.add("sim", "Run a scenario, and exit 1 if an expectation does not hold",
                        [&] { return lab::simulate(given.sim); });
    command.add("SCENARIO", path_in(given.sim.scenario), "The scenario's file", {.required = true});
    command.add("--data", path_in(given.sim.overlay), "A directory to lay over the bundled data", {"DIR"});
    command.add("--trace", &given.sim.trace, "Print one line of JSON for each tick, and nothing else");
    command.add("--seed", whole_number_in<std::uint64_t>(given.sim.seed), "In place of the scenario's seed",
                {"N"});
    command.add("--record", path_in(given.sim.record), "Write a capture of the run", {"FILE"});
    add_force(command, given.sim.force);
}

void add_capture_commands(Lab& given) {
    cli::Command command = given.add("list", "Print each capture's time, land, players and marked moments",
                                     [&] { return lab::list_captures(given.path, given.json); });
    command.add("DIR", path_in(given.path), "A folder of captures", {.required = true});
    command.add("--json", &given.json, "Print a line of JSON for each");

    command = given.add_for_capture("info", "Describe a capture, and test its checksums",
                                    [&] { return lab::print_info(given.path, given.json); });
    command.add("--json", &given.json, "Print one line of JSON");

    given.add_for_capture("dump", "Print every record of a capture, as JSON Lines",
                          [&] { return lab::dump_capture(given.path); });

    command = given.add_for_capture("cut", "Make a clip for watching",
                                    [&] { return lab::cut_capture(given.path, given.cut); });
    command.add("--from", &given.cut.from, "Seconds into the capture", {.value_name = "S", .required = true});
    command.add("--to", &given.cut.to, "Seconds into the capture", {.value_name = "S", .required = true});
    command.add("--anonymous", &given.cut.anonymous, "Leave out names, chat and the date");
    command.add("--output", path_in(given.cut.output), "The clip",
                {.value_name = "CAPTURE", .required = true});
    add_force(command, given.cut.force);

    command = given.add_for_capture(
        "anonymise", "Copy a whole capture without names, chat or dates; it still verifies",
        [&] { return lab::anonymise_capture(given.path, given.output, given.force); }, "anonymize");
    command.add("--output", path_in(given.output), "The copy", {.value_name = "CAPTURE", .required = true});
    add_force(command, given.force);

    const auto verify = [&] {
        return given.overlay.empty() ? lab::verify_capture(given.path)
                                     : lab::compare_with_edits(given.path, given.overlay);
    };
    command = given.add_for_capture(
        "verify", "Simulate a server capture again, and exit 1 if any tick differs", verify);
    command.add("--data", path_in(given.overlay),
                "Edited data files: find the first decision that they change", {"DIR"});

    command = given.add_for_capture("explain",
                                    "Print an enemy's state and target, and why each behavior holds or fails",
                                    [&] { return lab::explain_enemy(given.path, given.tick, given.enemy); });
    command.add("--tick", whole_number_in<std::int32_t>(given.tick), "As list and dump number it",
                {.value_name = "N", .required = true});
    command.add("--enemy", whole_number_in<std::uint32_t>(given.enemy), "Its actor id; 0 lists the enemies",
                {.value_name = "ACTOR_ID", .required = true});

    command = given.add("import", "Make a client capture of a pcap or pcapng file, gzipped or not",
                        [&] { return lab::import_packets(given.packets); });
    command.add("PCAP", path_in(given.packets.packets), "Packets from tcpdump or Wireshark",
                {.required = true});
    command.add("--keylog", path_in(given.packets.key_log), "The keys that either end wrote",
                {.value_name = "FILE", .required = true});
    command.add("--output", path_in(given.packets.output), "The capture to write",
                {.value_name = "CAPTURE", .required = true});
    command.add("--client", &given.packets.client, "Whose view, if the file has several", {"NAME|NUMBER"});
    add_force(command, given.packets.force);
}

int run(cli::Command command, const std::vector<std::string>& arguments) {
    platform::survive_file_size_limit();
    command.require_subcommand();
    Lab given{command};
    add_data_commands(given);
    add_capture_commands(given);
    given
        .add("schema", "Print the JSON Schema of a kind of data file",
             [&] { return lab::print_schema(given.word); })
        .add("KIND", &given.word, "enemy, model, technique, land, scenario, or a tuning file's name",
             {.required = true});
    given.add("reference", "Print every key of every data file, as Markdown", lab::print_reference);
    command.parse(arguments);
    return given.status;
}

} // namespace

int main(int argc, char** argv) {
    const std::string description = "Checks Skerry's data, runs its scenarios and reads its captures.";
    return cli::run({"skerry-lab", description, run, "error: "}, argc, argv);
}
