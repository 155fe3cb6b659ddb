#include "server/lab/balance/command.hpp"
#include "server/lab/commands.hpp"
#include "server/lab/diff/command.hpp"
#include "shared/cli/command_line.hpp"
#include "shared/platform/directories.hpp"
#include "shared/platform/process.hpp"
#include "shared/text/text.hpp"

#include <limits>

namespace {

using namespace skerry;

/// CLI11's own parser would wrap a negative number round, and read a leading zero as octal.
template <typename Number, typename Target>
cli::Parser whole_number_in(Target& target, Range<Number> range = {0, std::numeric_limits<Number>::max()}) {
    return [&target, range](const std::string& text) -> Result<Done> {
        Number number = 0;
        if (!text::read_number(text, number) || text.starts_with('-') || !range.holds(number)) {
            return Error{"expected a whole number from " + std::to_string(range.min) + " to " +
                         std::to_string(range.max)};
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
    lab::BalanceOptions balance;
    lab::DiffOptions diff;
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
    command.add("--timeline", &given.sim.timeline,
                "Tell the fight: each event, and each decision with its reason");
    command.add("--seed", whole_number_in<std::uint64_t>(given.sim.seed), "In place of the scenario's seed",
                {"N"});
    command.add("--seeds", whole_number_in<std::uint32_t>(given.sim.seeds),
                "Run it with N seeds in turn, from --seed or else from 1", {"N"});
    command.add("--record", path_in(given.sim.record), "Write a capture of the run", {"FILE"});
    add_force(command, given.sim.force);
}

cli::Repeatable each_in(std::vector<std::string>& target) {
    return {[&target](const std::string& text) { target.push_back(text); }};
}

void add_skill_options(cli::Command command, lab::BalanceOptions& options) {
    command.add("--party", whole_number_in<std::uint32_t>(options.party, {1, core::max_seats}),
                "How many players fight; 1 by default", {"N"});
    command.add("--reaction", &options.reaction, "Seconds before they heed a danger; 0.3 by default",
                {.value_name = "S", .allowed = Range<double>{0, 10}, .hide_allowed = true});
    command.add("--overlook", whole_number_in<std::uint32_t>(options.overlook),
                "They overlook one attack in N, or with 0 none; 5 by default", {"N"});
    command.add("--no-dodge", &options.no_dodge, "They heed no danger at all");
    command.add("--hesitate", &options.hesitate, "Seconds for which they stand off when a fight begins",
                {.value_name = "S", .allowed = Range<double>{0, 60}, .hide_allowed = true});
    command.add("--technique", &options.technique, "What they cast: an id, none, all, or by default any",
                {"ID"});
    const cli::Parser difficulty = [&options](const std::string& text) -> Result<Done> {
        options.difficulty = core::from_name<world::Difficulty>(text);
        return options.difficulty ? Result<Done>(Done{}) : Error{"expected normal, hard or super-hard"};
    };
    command.add("--difficulty", difficulty, "normal, hard or super-hard", {"LEVEL"});
}

void add_balance_command(Lab& given) {
    lab::BalanceOptions& options = given.balance;
    const cli::Command command = given.add("balance", "Measure many fights against simulated players",
                                           [&] { return lab::measure_balance(options); });
    command.add("ENEMY", &options.packs,
                "An enemy's id, or a pack such as rusher:3 or shooter_leader+shooter:2");
    command.add("--roster", &options.roster, "Fight every enemy in turn");
    command.add("--wave", each_in(options.waves), "Fight one wave from this land's pool", {"LAND"});
    command.add("--land", each_in(options.lands), "Play a whole docking of this land", {"LAND"});
    const cli::Parser scenario = [&options](const std::string& text) {
        return path_in(options.scenarios.emplace_back())(text);
    };
    command.add("--scenario", scenario, "Fight this scenario's enemies on its ground", {"FILE"});
    command.add("--boss", each_in(options.bosses), "Fight this boss on its land, with its chapter's gear",
                {"ID"});
    command.add("--run", each_in(options.runs), "Run past this land's guards to a deep node and back",
                {"LAND"});
    command.add("--chapter", whole_number_in<std::uint32_t>(options.chapter, {1, 1000}),
                "Have this chapter's usual prosperity and gear", {"N"});
    command.add("--campaign", &options.campaign, "Play one whole campaign, by default with four players");
    command.add("--bounds", &options.bounds, "Measure whether skill pays in each chapter");
    command.add("--data", path_in(options.overlay), "A directory to lay over the bundled data", {"DIR"});
    command.add("--versus", path_in(options.versus), "Fight again with this in place of --data, and compare",
                {"DIR"});
    add_skill_options(command, options);
    command.add("--fights", whole_number_in<std::uint32_t>(options.fights, {10, 100'000}),
                "How many of each; 1000 by default, or 100 of a land", {"N"});
    command.add("--limit", &options.limit, "Seconds after which a fight times out; 180 by default",
                {.value_name = "S", .allowed = Range<double>{1, 3600}, .hide_allowed = true});
    command.add("--seed", whole_number_in<std::uint64_t>(options.seed), "Chooses another set of fights",
                {"N"});
    command.add("--threads", whole_number_in<std::uint32_t>(options.threads, {1, 256}),
                "One for each core by default; the results are the same", {"N"});
    command.add("--json", &options.json, "Print one line of JSON");
    command.add("--svg", path_in(options.svg), "Also write a plot", {"FILE"});
    add_force(command, options.force);
    command.add("--timeline", whole_number_in<std::uint32_t>(options.timeline, {1, 100'000}),
                "Only tell the story of fight N", {"N"});
}

void add_diff_command(Lab& given) {
    lab::DiffOptions& options = given.diff;
    const cli::Command command =
        given.add("diff", "Find the first tick at which two runs part, and exit 1 if they do",
                  [&] { return lab::diff_runs(options); });
    command.add("FIRST", path_in(options.first), "A scenario, a trace or a capture", {.required = true});
    command.add("SECOND", path_in(options.second), "Another; by default the same scenario");
    command.add("--data", path_in(options.overlay), "A directory to lay over the bundled data", {"DIR"});
    command.add("--versus", path_in(options.versus), "The second run's, in place of --data", {"DIR"});
    command.add("--seed", whole_number_in<std::uint64_t>(options.seed), "In place of the scenario's seed",
                {"N"});
    command.add("--versus-seed", whole_number_in<std::uint64_t>(options.versus_seed),
                "The second run's, in place of --seed", {"N"});
    command.add("--ignore", each_in(options.ignored), "A field to pass over, such as hp; may be repeated",
                {"FIELD"});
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
    add_balance_command(given);
    add_diff_command(given);
    add_capture_commands(given);
    given
        .add("schema", "Print the JSON Schema of a kind of data file",
             [&] { return lab::print_schema(given.word); })
        .add("KIND", &given.word,
             "enemy, overlay, model, technique, purchase, building, land, scenario, or a tuning file's name",
             {.required = true});
    given.add("reference", "Print every key of every data file, as Markdown", lab::print_reference);
    command.parse(arguments);
    return given.status;
}

} // namespace

int main(int argc, char** argv) {
    const std::string description =
        "Checks Skerry's data, runs and measures its fights, and reads its captures.";
    return cli::run({"skerry-lab", description, run, "error: "}, argc, argv);
}
