#include "server/host/admin/commands.hpp"
#include "server/host/admin/world_list.hpp"
#include "server/host/config/settings.hpp"
#include "server/host/serve.hpp"
#include "shared/cli/command_line.hpp"

#include <iostream>

namespace {

using namespace skerry;

/// CLI11 reads "[a,b]" as a list and "++" as the end of a subcommand, but a name or a line of chat may be
/// either. This mark in front of such a word makes CLI11 take it as it is.
constexpr char verbatim_mark = '\x01';

std::vector<std::string> marked(std::vector<std::string> words) {
    for (std::string& word : words) {
        if (word.starts_with('[') || word == "++" || word.starts_with(verbatim_mark)) {
            word.insert(0, 1, verbatim_mark);
        }
    }
    return words;
}

std::string unmarked(const std::string& word) {
    return word.substr(word.starts_with(verbatim_mark) ? 1 : 0);
}

void add_server_options(cli::Command command, host::Flags& flags) {
    for (const host::Option& option : host::options()) {
        const std::string name(option.name);
        const bool is_switch = option.value_name.empty();
        const std::string& fallback = option.binding.default_text;
        const std::string help =
            std::string(option.help) + (is_switch || fallback.empty() ? "" : " (default: " + fallback + ")");
        // The last one wins, so that a wrapper can give defaults and pass its user's options after them.
        const auto take = [&flags, name](const std::string& value) { flags[name] = unmarked(value); };
        command.add("--" + name, cli::Repeatable{take, is_switch}, help, {std::string(option.value_name)});
    }
}

void add_timeout(cli::Command command, double& seconds) {
    command.add("--timeout", &seconds, fmt::format("How long to wait for the server (default: {})", seconds),
                {.allowed = Range{0.001, 3600.0}, .help_usage = "SECONDS"});
}

int print(const host::admin::Reply& reply) {
    if (!reply) {
        std::cerr << net::without_invites(reply.error().message) << '\n';
        return reply.error().exit_status;
    }
    if (!(std::cout << *reply << std::flush)) {
        std::cerr << "cannot write to standard output\n";
        return core::exit_status::failed;
    }
    return core::exit_status::fine;
}

int run(cli::Command command, const std::vector<std::string>& arguments) {
    platform::survive_file_size_limit();
    host::Flags flags;
    host::admin::Request request;
    bool force = false;
    double admin_seconds = 10;
    double health_seconds = 3;
    add_server_options(command, flags);
    command.share_options_with_subcommand();

    const std::string footer = "It takes the server's own options, such as --state-dir and --config.";
    const cli::Command admin = command.add_subcommand(
        "admin", "Give a command to the server", {.footer = host::admin::commands_help() + "\n\n" + footer});
    admin.add("COMMAND", &request.words, "The command and its arguments");
    admin.add("--json", &request.json, "Print one line of JSON");
    admin.add("--force", &force, "Let backup replace a file that is there");
    add_timeout(admin, admin_seconds);
    const cli::Command health = command.add_subcommand(
        "health", "Exit 0 if the server is ticking and can save, and 1 if not", {.footer = footer});
    add_timeout(health, health_seconds);
    const cli::Command config =
        command.add_subcommand("config", "Print each setting and where it came from", {.footer = footer});
    config.add("--json", &request.json, "Print one line of JSON");
    const cli::Command worlds =
        command.add_subcommand("worlds", "List the saved worlds, the last played first", {.footer = footer});
    worlds.add("--json", &request.json, "Print one line of JSON");
    command.parse(marked(arguments));
    std::ranges::transform(request.words, request.words.begin(), unmarked);

    const auto settings = host::resolve_settings(flags, platform::environment());
    if (!settings) {
        return print(bad_input(settings.error().message));
    }
    const std::chrono::duration<double> timeout(admin.was_given() ? admin_seconds : health_seconds);
    const host::admin::Client client{settings->state_dir, std::chrono::ceil<Milliseconds>(timeout), force,
                                     settings->world};
    if (admin.was_given()) {
        return print(host::admin::run_from_client(client, request));
    }
    if (health.was_given()) {
        // A container's health check may fail only with status 1, whatever the cause.
        const host::admin::Reply reply = client.call({{"health"}});
        return reply ? print(std::string("healthy\n"))
                     : print(cannot_run("unhealthy: " + reply.error().message));
    }
    if (config.was_given()) {
        for (const std::string& warning : host::unknown_variables(platform::environment())) {
            std::cerr << "warning: " << warning << '\n';
        }
        return print(host::describe_settings(*settings).printed(request.json));
    }
    if (worlds.was_given()) {
        return print(host::list_worlds(*settings).printed(request.json));
    }
    return host::serve(*settings);
}

} // namespace

int main(int argc, char** argv) {
    const std::string footer =
        "Each option can also be SKERRY_NAME in the environment (SKERRY_MAX_PLAYERS) or a key in the\n"
        "config file. A flag beats the environment, which beats the file.";
    return cli::run({.name = "skerry-server",
                     .description = "Hosts a game of Skerry, and prints its invite.",
                     .body = run,
                     .footer = footer},
                    argc, argv);
}
