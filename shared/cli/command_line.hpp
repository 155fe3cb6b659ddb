#pragma once

#include "shared/core/errors.hpp"
#include "shared/core/program.hpp"
#include "shared/core/ratio.hpp"

#include <filesystem>
#include <functional>
#include <variant>
#include <vector>

// Every program's `main` is one call of `cli::run`. This is a thin layer over CLI11, which takes 7 s to
// compile and so is included by one source file only.

namespace CLI {
class App;
}

namespace skerry::cli {

/// Parses an option's text. Its error is printed after the option's name.
using Parser = std::function<Result<Done>(const std::string& text)>;
/// Receives the option's text each time that the option is given, so that the last one can win.
struct Repeatable {
    std::function<void(const std::string& text)> take;
    bool is_flag = false;
};
/// Says where an option's value goes. A bool, or a function that takes no text, makes the option a flag.
using Target = std::variant<bool*, int*, double*, std::uint64_t*, std::optional<int>*, std::optional<double>*,
                            std::string*, std::filesystem::path*, std::vector<std::string>*,
                            std::function<void()>, Parser, Repeatable>;

struct Rules {
    std::string value_name; ///< The help shows this in place of the value's type.
    bool required = false;
    std::variant<std::monostate, Range<int>, Range<double>, std::vector<std::string>> allowed;
    bool hide_allowed = false; ///< Whether the help leaves out which values are allowed.
    bool show_default = false; ///< Whether the help shows what the target holds before parsing.
    std::vector<std::string> needs;
    std::string help_usage; ///< In the help only, this replaces all that follows the option's name.
};

struct SubcommandRules {
    std::string alias;
    std::string excludes;      ///< This option of the parent command may not be given with the subcommand.
    bool takes_extras = false; ///< Whether unknown arguments are kept for `extras` instead of being refused.
    std::string footer;
    std::function<void()> action; ///< It is called at the end of `parse`, if the subcommand was given.
};

/// A handle to the program's command line, or to one of its subcommands.
class Command {
public:
    explicit Command(CLI::App& app) : app_(&app) {}

    /// Adds an option, or a positional argument if the name has no dashes.
    void add(const std::string& name, const Target& target, const std::string& help,
             const Rules& rules = {}) const;
    Command add_subcommand(const std::string& name, const std::string& help,
                           const SubcommandRules& rules = {}) const;
    void require_subcommand() const;
    /// Allows at most one of the subcommands that are added later, and lets this command's options follow it.
    void share_options_with_subcommand() const;

    /// Fills in the targets. After --help, --version or a usage error it throws, and `run` ends the program.
    void parse(const std::vector<std::string>& arguments) const;
    bool was_given() const;
    std::vector<std::string> extras() const;

private:
    CLI::App* app_;
};

struct Program {
    std::string name;
    std::string description;
    /// Adds the options, parses the arguments, does the program's work and returns the exit status.
    int (*body)(Command command, const std::vector<std::string>& arguments);
    std::string error_prefix = name + ": "; ///< It is printed before an exception that escapes `body`.
    std::string footer;
    bool has_version = true;
    /// Hides secrets in a usage error, which may quote an argument. If it is null, invites are hidden.
    std::string (*redact)(std::string text) = nullptr;
};

/// Runs the program. It first wipes invites from `argv`, which any user can read in the process list.
int run(const Program& program, int argc, char** argv);

} // namespace skerry::cli
