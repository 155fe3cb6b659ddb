#include "server/host/serve.hpp"
#include "shared/core/exit_status.hpp"
#include "shared/core/version.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace {

using namespace skerry;

void add_options(CLI::App& app, host::Texts& flags) {
    for (const host::Option& option : host::options()) {
        const std::string name(option.name);
        CLI::Option* const added =
            option.value_name.empty() ? app.add_flag("--" + name) : app.add_option("--" + name);
        added->description(std::string(option.help))->type_name(std::string(option.value_name));
        // The last one wins, so that a wrapper can give defaults and pass its user's options after them.
        added->take_last()->each([&flags, name](const std::string& value) { flags[name] = value; });
    }
}

int run(int argc, char** argv) {
    CLI::App app("Hosts a game of Skerry, and prints its invite.", "skerry-server");
    app.set_version_flag("--version", "skerry-server " + std::string(core::release_version()));
    app.footer("Each option can also be SKERRY_NAME in the environment (SKERRY_MAX_PLAYERS) or a key in the\n"
               "config file. A flag beats the environment, which beats the file.");
    host::Texts flags;
    add_options(app, flags);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? core::exit_status::fine : core::exit_status::bad_input;
    }
    return host::serve(flags);
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "skerry-server: " << error.what() << '\n';
        return core::exit_status::failed;
    }
}
