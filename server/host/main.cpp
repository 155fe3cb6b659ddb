#include "server/host/admin/caller.hpp"
#include "server/host/admin/commands.hpp"
#include "server/host/config.hpp"
#include "server/host/serve.hpp"
#include "shared/core/exit_status.hpp"
#include "shared/core/program.hpp"
#include "shared/core/version.hpp"
#include "shared/net/invite.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <sstream>

namespace {

using namespace skerry;

/// What the command line says.
struct Asked {
    host::Texts flags;
    host::admin::Request request;
    std::optional<double> timeout;
    bool force = false;

    host::admin::Caller caller(const host::Settings& settings, double default_timeout) const {
        const std::chrono::duration<double> patience(timeout.value_or(default_timeout));
        return {settings.state_dir, std::chrono::ceil<net::Milliseconds>(patience), force};
    }
};

constexpr double admin_timeout = 10;
constexpr double health_timeout = 3;

void add_options(CLI::App& app, host::Texts& flags) {
    for (const host::Option& option : host::options()) {
        const std::string name(option.name);
        const bool is_switch = option.value_name.empty();
        CLI::Option* const added = is_switch ? app.add_flag("--" + name) : app.add_option("--" + name);
        added->type_name(std::string(option.value_name));
        added->description(is_switch || option.fallback.empty()
                               ? std::string(option.help)
                               : fmt::format("{} (default: {})", option.help, option.fallback));
        // The last one wins, so that a wrapper can give defaults and pass its user's options after them.
        added->take_last()->each([&flags, name](const std::string& value) { flags[name] = value; });
    }
}

void add_timeout(CLI::App& command, Asked& asked, double fallback) {
    const auto help = fmt::format("How long to wait for the server (default: {})", fallback);
    command.add_option("--timeout", asked.timeout, help)
        ->option_text("SECONDS")
        ->check(CLI::Range(0.001, 3600.0));
}

void add_subcommands(CLI::App& app, Asked& asked) {
    const std::string finding = "It takes the server's own options, such as --state-dir and --config.";
    app.require_subcommand(0, 1)->fallthrough();

    CLI::App* const admin = app.add_subcommand("admin", "Give a command to the server");
    admin->add_option("COMMAND", asked.request.words, "The command and its arguments");
    admin->add_flag("--json", asked.request.json, "Print one line of JSON");
    admin->add_flag("--force", asked.force, "Let backup replace a file that is there");
    admin->footer(host::admin::commands_help() + "\n\n" + finding);
    add_timeout(*admin, asked, admin_timeout);

    CLI::App* const health =
        app.add_subcommand("health", "Exit 0 if the server is ticking and can save, and 1 if not");
    add_timeout(*health->footer(finding), asked, health_timeout);

    CLI::App* const config = app.add_subcommand("config", "Print each setting and where it came from");
    config->footer(finding)->add_flag("--json", asked.request.json, "Print one line of JSON");
}

/// CLI11 reads "[a,b]" as a list and "++" as the end of a subcommand, but a name or a line of chat may be
/// either. A mark in front hides them from it.
constexpr char verbatim_mark = '\x01';

/// In reverse, as CLI11 takes them.
std::vector<std::string> marked_arguments(std::span<char*> arguments) {
    std::vector<std::string> marked(arguments.rbegin(), arguments.rend());
    for (std::string& word : marked) {
        if (word.starts_with('[') || word == "++" || word.starts_with(verbatim_mark)) {
            word.insert(0, 1, verbatim_mark);
        }
    }
    return marked;
}

void unmark(std::string& word) {
    word.erase(0, word.starts_with(verbatim_mark) ? 1 : 0);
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

int act(const CLI::App& app, const Asked& asked) {
    const host::Texts environment = host::process_environment();
    const auto settings = host::resolve_settings(asked.flags, environment);
    if (!settings) {
        return print(host::bad_input(settings.error().message));
    }
    if (app.got_subcommand("admin")) {
        return print(asked.caller(*settings, admin_timeout).run(asked.request));
    }
    if (app.got_subcommand("health")) {
        return print(asked.caller(*settings, health_timeout).check_health());
    }
    if (app.got_subcommand("config")) {
        for (const std::string& warning : host::unknown_variables(environment)) {
            std::cerr << "warning: " << warning << '\n';
        }
        const host::Report report = host::describe_settings(*settings);
        return print(asked.request.json ? report.json : report.text);
    }
    return host::serve(*settings);
}

int run(int argc, char** argv) {
    // A limit on the size of files is then a failed write like any other, and not the end of the game.
    std::signal(SIGXFSZ, SIG_IGN);
    CLI::App app("Hosts a game of Skerry, and prints its invite.", "skerry-server");
    app.set_version_flag("--version", "skerry-server " + std::string(core::release_version()));
    app.footer("Each option can also be SKERRY_NAME in the environment (SKERRY_MAX_PLAYERS) or a key in the\n"
               "config file. A flag beats the environment, which beats the file.");
    Asked asked;
    add_options(app, asked.flags);
    add_subcommands(app, asked);
    try {
        app.parse(marked_arguments(std::span(argv, argc).subspan(1)));
    } catch (const CLI::ParseError& error) {
        std::ostringstream complaint;
        const int parse_status = app.exit(error, std::cout, complaint);
        std::cerr << net::without_invites(complaint.str());
        return parse_status == 0 ? core::exit_status::fine : core::exit_status::bad_input;
    }
    std::ranges::for_each(asked.request.words, unmark);
    for (auto& [name, value] : asked.flags) {
        unmark(value);
    }
    // An invite may be among the words of a `say` or a reason, and any user can read the process list.
    for (char* const argument : std::span(argv, argc).subspan(1)) {
        std::ranges::copy(net::without_invites(argument), argument);
    }
    return act(app, asked);
}

} // namespace

int main(int argc, char** argv) {
    return core::run_program("skerry-server: ", run, argc, argv);
}
