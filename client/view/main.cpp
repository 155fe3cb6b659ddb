#include "client/link/command_line/arguments.hpp"
#include "client/link/doctor.hpp"
#include "client/view/options.hpp"
#include "shared/cli/command_line.hpp"

#include <algorithm>
#include <iostream>

namespace {

using namespace skerry;

void add_play_options(cli::Command command, view::Options& options) {
    command.add("--name", &options.name, "What your friends see you as", {"NAME"});
    command.add("--record", &options.record, "Write a capture of all that you are sent", {"FILE"});
    command.add("--keylog", &options.key_log, "Add the connection's keys to this file", {"FILE"});
}

void add_window_options(cli::Command command, view::Options& options) {
    command.add("--profile", &options.profile, "Where your identity and settings are kept", {"DIR"});
    command.add("--width", &options.width, "Of the window",
                {.allowed = Range{480, 7680}, .show_default = true});
    command.add("--height", &options.height, "Of the window",
                {.allowed = Range{320, 4320}, .show_default = true});
    command.add("--screenshot", &options.screenshot, "Save one frame and exit", {"FILE.png"});
    command.add("--after", &options.after_seconds, "Play for this long before the screenshot",
                {.value_name = "SECONDS", .allowed = Range{0.0, 86400.0}, .needs = {"--screenshot"}});
    command.add("--force", &options.force, "Let --screenshot, --record and --keylog replace a file");
}

/// Removes and returns the arguments that follow "--" in a command line that hosts.
std::vector<std::string> take_server_options(std::vector<std::string>& arguments) {
    const auto dashes = std::ranges::find(arguments, "--");
    if (dashes == arguments.end() || arguments.front() != "host") {
        return {};
    }
    std::vector<std::string> taken(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
    return taken;
}

int run(cli::Command command, const std::vector<std::string>& all_arguments) {
    std::vector<std::string> arguments = all_arguments;
    const std::vector<std::string> for_server = take_server_options(arguments);
    view::Options options;
    command.add("invite", &options.invite,
                "skerry://HOST:PORT/SECRET, or - to read it from standard input; or a FILE.skcap to replay");
    add_play_options(command, options);
    add_window_options(command, options);

    const std::string footer =
        "Every other option, and all that follows --, goes to the server: see skerry-server --help.";
    const cli::Command host = command.add_subcommand(
        "host", "Start a server and join it", {.excludes = "invite", .takes_extras = true, .footer = footer});
    add_play_options(host, options);
    add_window_options(host, options);

    const cli::Command replay = command.add_subcommand("replay", "Watch a capture", {.excludes = "invite"});
    replay.add("FILE", &options.replay, "A .skcap file, from a server or a client", {.required = true});
    replay.add("--at", &options.at_seconds, "Begin this far in",
               {.value_name = "SECONDS", .allowed = Range{0.0, 1e9}, .hide_allowed = true});
    add_window_options(replay, options);

    const cli::Command doctor = command.add_subcommand(
        "doctor", "Say which of an invite's ways in work, without joining", {.excludes = "invite"});
    doctor.add("INVITE", &options.invite, "skerry://HOST:PORT/SECRET, or - to read it from standard input",
               {.required = true});

    command.parse(arguments);
    if (doctor.was_given()) {
        return link::run_doctor(options.invite);
    }
    options.host = host.was_given();
    options.server_options = host.extras();
    options.server_options.insert(options.server_options.end(), for_server.begin(), for_server.end());
    if (std::ranges::any_of(options.server_options, link::holds_invite)) {
        std::cerr << "A server makes its own invite. To join with this one, leave out \"host\".\n";
        return core::exit_status::bad_input;
    }
    if (options.invite.ends_with(".skcap")) {
        options.replay = std::exchange(options.invite, {});
    }
    if (!options.replay.empty() && !options.record.empty()) {
        std::cerr << "--record is for playing. To keep part of a capture, use skerry-lab cut.\n";
        return core::exit_status::bad_input;
    }
    return view::run(options);
}

} // namespace

int main(int argc, char** argv) {
    const std::string description =
        "Skerry: a co-op action game. With no invite it opens on the start screen.";
    return cli::run({.name = "skerry",
                     .description = description,
                     .body = run,
                     .error_prefix = "",
                     .redact = link::without_secrets},
                    argc, argv);
}
