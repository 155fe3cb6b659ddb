#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

#include <doctest/doctest.h>

#include <cctype>
#include <sstream>

// Compose's `config` reads the file as `up` does, and needs no engine.

namespace skerry::test {
namespace {

using Command = std::vector<std::string>;

std::vector<Command> installed_composes() {
    std::vector<Command> found{{"docker-compose"}, {"docker", "compose"}};
    std::erase_if(found, [](Command command) {
        command.insert(command.end(), {"config", "--help"});
        return !contains(run(command).out, "--services");
    });
    if (found.empty()) {
        skip("no Docker Compose is installed");
    }
    return found;
}

/// SKERRY_MAX_PLAYERS for each option, such as --max-players, that the server has.
std::vector<std::string> server_variables() {
    std::vector<std::string> variables;
    std::istringstream help(run({program("skerry-server"), "--help"}).out);
    for (std::string line; std::getline(help, line);) {
        if (line.starts_with("  --") && !line.starts_with("  --version") && !line.starts_with("  --json")) {
            std::string& variable = variables.emplace_back("SKERRY_");
            for (const char letter : line.substr(4, line.find(' ', 4) - 4)) {
                variable += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
            }
        }
    }
    return variables;
}

struct ComposeFolder {
    TempDir root;

    ComposeFolder() {
        write_file(root / "docker/compose.yaml", read_file(source_dir() / "docker/compose.yaml"));
    }

    /// Without its quotes, which differ between releases of Compose.
    std::string config(Command command, const Command& options = {}) const {
        command.insert(command.end(), options.begin(), options.end());
        command.insert(command.end(), {"-f", root / "docker/compose.yaml", "config"});
        Finished read = run(command);
        REQUIRE_MESSAGE(read.status == 0, read.err);
        std::erase_if(read.out, [](char letter) { return letter == '"' || letter == '\''; });
        return read.out;
    }
};

TEST_CASE_FIXTURE(ComposeFolder, "every Compose reads the file, and keeps the world where release 0.1 did") {
    write_file(root / "docker/.env", "SKERRY_PUBLIC_ADDRESS=play.example\n");
    for (const Command& compose : installed_composes()) {
        const std::string read = config(compose);
        CHECK(contains(read, "name: skerry_state\n"));
        CHECK(contains(read, "SKERRY_STATE_DIR: /state\n"));
        CHECK(contains(read, "SKERRY_CONTAINER: true\n"));
    }
}

TEST_CASE_FIXTURE(ComposeFolder, "every setting in an env file reaches the container") {
    const std::vector<std::string> variables = server_variables();
    REQUIRE(variables.size() > 20);
    std::string settings;
    for (const std::string& variable : variables) {
        settings += variable + "=7500\n";
    }
    write_file(root / "other.env", settings);
    for (const Command& compose : installed_composes()) {
        write_file(root / "docker/.env", "");
        const std::string from_other = config(compose, {"--env-file", root / "other.env"});
        write_file(root / "docker/.env", settings + "SKERRY_MISSPELT=1\n");
        const std::string from_own = config(compose);
        for (const std::string& variable : variables) {
            CHECK_MESSAGE(contains(from_own, variable + ": 7500\n"), variable);
            CHECK_MESSAGE(contains(from_other, variable + ": 7500\n"), variable, " is not in compose.yaml");
        }
        // So that the server can warn of it.
        CHECK(contains(from_own, "SKERRY_MISSPELT: 1\n"));
    }
}

TEST_CASE("every Compose reads the relay's file, and passes on its options") {
    for (Command command : installed_composes()) {
        command.insert(command.end(), {"-f", source_dir() / "docker/compose.relay.yaml", "config"});
        const Finished read = run(command, {"RELAY_OPTIONS=--max-hosts 3"});
        REQUIRE_MESSAGE(read.status == 0, read.err);
        CHECK(contains(read.out, "--max-hosts"));
        CHECK(contains(read.out, "network_mode: host\n"));
    }
}

} // namespace
} // namespace skerry::test
