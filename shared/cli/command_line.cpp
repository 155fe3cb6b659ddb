#include "shared/cli/command_line.hpp"

#include "shared/net/redaction.hpp"
#include "shared/platform/process.hpp"
#include "shared/text/text.hpp"

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdlib>
#include <span>

namespace skerry::cli {
namespace {

struct OptionMaker {
    CLI::App* app;
    std::string name;

    template <typename Value>
    CLI::Option* operator()(Value* value) const {
        return app->add_option(name, *value);
    }
    CLI::Option* operator()(bool* flag) const { return app->add_flag(name, *flag); }
    CLI::Option* operator()(const std::function<void()>& action) const {
        return app->add_flag_callback(name, action);
    }
    CLI::Option* operator()(const Repeatable& option) const {
        return (option.is_flag ? app->add_flag(name) : app->add_option(name))->take_last()->each(option.take);
    }
    CLI::Option* operator()(const Parser& parser) const {
        return app->add_option_function<std::string>(name, [parser, option = name](const std::string& text) {
            if (const Result<Done> parsed = parser(text); !parsed) {
                throw CLI::ValidationError(option, parsed.error().message);
            }
        });
    }
};

struct ValidatorMaker {
    CLI::Validator operator()(std::monostate /*anything*/) const { return {}; }
    CLI::Validator operator()(const std::vector<std::string>& choices) const {
        return CLI::IsMember(choices);
    }
    template <typename Number>
    CLI::Validator operator()(Range<Number> range) const {
        // "nan" is neither below nor above any bound, so CLI11's own check lets it through.
        const CLI::Range bounds(range.min, range.max);
        const auto check = [bounds](const std::string& text) {
            return std::isnan(std::strtod(text.c_str(), nullptr)) ? "Value " + text + " is not a number"
                                                                  : bounds(text);
        };
        return {check, bounds.get_description()};
    }
};

std::vector<std::string> take_arguments(std::span<char*> originals) {
    std::vector<std::string> arguments(originals.begin(), originals.end());
    for (char* const original : originals) {
        constexpr std::string_view scheme = "skerry://";
        std::string shown = net::without_invites(original);
        // All that follows the scheme is wiped, because a pasted invite may have a line break in its secret.
        if (const std::size_t at = text::lower_case(original).find(scheme); at != std::string::npos) {
            std::ranges::fill(std::span(shown).subspan(at + scheme.size()), '*');
        }
        std::ranges::copy(shown, original);
    }
    return arguments;
}

} // namespace

void Command::add(const std::string& name, const Target& target, const std::string& help,
                  const Rules& rules) const {
    CLI::Option* const option = std::visit(OptionMaker{app_, name}, target)->description(help);
    option->required(rules.required)->option_text(rules.help_usage);
    const CLI::Validator validator = std::visit(ValidatorMaker{}, rules.allowed);
    option->check(rules.hide_allowed ? validator.description("") : validator);
    if (!rules.value_name.empty()) {
        option->type_name(rules.value_name);
    }
    if (rules.show_default) {
        option->capture_default_str();
    }
    for (const std::string& other : rules.needs) {
        option->needs(app_->get_option(other));
    }
}

Command Command::add_subcommand(const std::string& name, const std::string& help,
                                const SubcommandRules& rules) const {
    CLI::App* const command = app_->add_subcommand(name, help);
    command->allow_extras(rules.takes_extras)->footer(rules.footer)->callback(rules.action);
    if (!rules.alias.empty()) {
        command->alias(rules.alias);
    }
    if (!rules.excludes.empty()) {
        command->excludes(app_->get_option(rules.excludes));
    }
    return Command(*command);
}

void Command::require_subcommand() const {
    app_->require_subcommand(1);
}

void Command::share_options_with_subcommand() const {
    app_->require_subcommand(0, 1)->fallthrough();
}

void Command::parse(const std::vector<std::string>& arguments) const {
    app_->parse(std::vector(arguments.rbegin(), arguments.rend())); // CLI11 takes the last one first.
}

bool Command::was_given() const {
    return app_->parsed();
}

std::vector<std::string> Command::extras() const {
    return app_->remaining();
}

int run(const Program& program, int argc, char** argv) {
    platform::prepare_process();
    const std::vector<std::string> arguments =
        take_arguments(std::span(argv, argc).subspan(argc > 0 ? 1 : 0));
    CLI::App app(program.description, program.name);
    try {
        // On Windows CLI11 would take a path or a line of chat that starts with a slash for an option.
        app.allow_windows_style_options(false);
        app.footer(program.footer);
        if (program.has_version) {
            app.set_version_flag("--version", program.name + " " + std::string(core::release_version()));
        }
        return program.body(Command(app), arguments);
    } catch (const CLI::ParseError& error) {
        std::ostringstream complaint;
        const bool fine = app.exit(error, std::cout, complaint) == 0;
        std::cerr << (program.redact != nullptr ? program.redact(complaint.str())
                                                : net::without_invites(complaint.str()));
        return fine ? core::exit_status::fine : core::exit_status::bad_input;
    } catch (const std::exception& error) {
        std::cerr << program.error_prefix << error.what() << '\n';
        return core::exit_status::failed;
    }
}

} // namespace skerry::cli
