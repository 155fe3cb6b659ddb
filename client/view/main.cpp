#include "client/link/arguments.hpp"
#include "client/view/options.hpp"
#include "shared/core/exit_status.hpp"
#include "shared/core/program.hpp"
#include "shared/core/version.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <iostream>
#include <sstream>
#include <utility>

namespace {

void add_play_options(CLI::App& command, skerry::view::Options& options) {
    command.add_option("--name", options.name, "What your friends see you as")->type_name("NAME");
    command.add_option("--record", options.record, "Write a capture of all that you are sent")
        ->type_name("FILE");
    command.add_option("--keylog", options.key_log, "Add the connection's keys to this file")
        ->type_name("FILE");
}

void add_window_options(CLI::App& command, skerry::view::Options& options) {
    command.add_option("--profile", options.profile, "Where your identity and settings are kept")
        ->type_name("DIR");
    command.add_option("--width", options.width, "Of the window")
        ->check(CLI::Range(480, 7680))
        ->capture_default_str();
    command.add_option("--height", options.height, "Of the window")
        ->check(CLI::Range(320, 4320))
        ->capture_default_str();
    CLI::Option* screenshot =
        command.add_option("--screenshot", options.screenshot, "Save one frame and exit")
            ->type_name("FILE.png");
    command.add_option("--after", options.after_seconds, "Play for this long before the screenshot")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.0, 86400.0))
        ->needs(screenshot);
    command.add_flag("--force", options.force, "Let --screenshot, --record and --keylog replace a file");
}

/// Takes what follows the "--" of a command line that hosts.
std::vector<std::string> take_server_options(std::vector<std::string>& arguments) {
    const auto dashes = std::ranges::find(arguments, "--");
    if (dashes == arguments.end() || arguments.front() != "host") {
        return {};
    }
    std::vector<std::string> taken(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
    return taken;
}

int parse_and_run(int argc, char** argv) {
    std::vector<std::string> arguments = skerry::link::take_arguments(argc, argv);
    const std::vector<std::string> for_server = take_server_options(arguments);
    skerry::view::Options options;
    CLI::App command("Skerry: a co-op action game. With no invite it opens on the start screen.", "skerry");
    command.set_version_flag("--version", "skerry " + std::string(skerry::core::release_version()));
    CLI::Option* invite = command.add_option(
        "invite", options.invite,
        "skerry://HOST:PORT/SECRET, or - to read it from standard input; or a FILE.skcap to replay");
    add_play_options(command, options);
    add_window_options(command, options);

    CLI::App* host = command.add_subcommand("host", "Start a server and join it");
    host->allow_extras()->excludes(invite)->footer(
        "Every other option, and all that follows --, goes to the server: see skerry-server --help.");
    add_play_options(*host, options);
    add_window_options(*host, options);

    CLI::App* replay = command.add_subcommand("replay", "Watch a capture")->excludes(invite);
    replay->add_option("FILE", options.replay, "A .skcap file, from a server or a client")->required();
    replay->add_option("--at", options.at_seconds, "Begin this far in")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.0, 1e9).description(""));
    add_window_options(*replay, options);
    try {
        // CLI11 takes them last first.
        command.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        std::ostringstream complaint;
        const bool fine = command.exit(error, std::cout, complaint) == 0;
        std::cerr << skerry::link::without_secrets(complaint.str());
        return fine ? skerry::core::exit_status::fine : skerry::core::exit_status::bad_input;
    }
    options.host = host->parsed();
    options.server_options = host->remaining();
    options.server_options.insert(options.server_options.end(), for_server.begin(), for_server.end());
    if (std::ranges::any_of(options.server_options, skerry::link::holds_invite)) {
        std::cerr << "A server makes its own invite. To join with this one, leave out \"host\".\n";
        return skerry::core::exit_status::bad_input;
    }
    if (options.invite.ends_with(".skcap")) {
        options.replay = std::exchange(options.invite, {});
    }
    if (!options.replay.empty() && !options.record.empty()) {
        std::cerr << "--record is for playing. To keep part of a capture, use skerry-lab cut.\n";
        return skerry::core::exit_status::bad_input;
    }
    return skerry::view::run(options);
}

} // namespace

int main(int argc, char** argv) {
    return skerry::core::run_program("", parse_and_run, argc, argv);
}
