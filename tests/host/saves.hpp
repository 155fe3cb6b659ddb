#pragma once

#include "tests/host/answers.hpp"
#include "tests/host/hosted_game.hpp"

#include <sqlite3.h>

// The tests of the state directory share these helpers. To make progress with no player, they end a docking.

namespace skerry::test {

/// Another program's connection to the save.
class Sql {
public:
    explicit Sql(const std::filesystem::path& file) {
        REQUIRE(sqlite3_open(file.c_str(), &connection_) == SQLITE_OK);
        sqlite3_busy_timeout(connection_, 10'000);
    }
    ~Sql() { sqlite3_close(connection_); }
    Sql(const Sql&) = delete;
    Sql& operator=(const Sql&) = delete;

    /// Runs the statements, and returns every value that they give, each followed by a space.
    std::string operator()(const char* statements) const {
        std::string values;
        const auto collect = [](void* text, int count, char** row, char** /*names*/) {
            for (const char* const value : std::span(row, count)) {
                static_cast<std::string*>(text)->append(value == nullptr ? "NULL" : value).append(" ");
            }
            return 0;
        };
        REQUIRE(sqlite3_exec(connection_, statements, collect, &values, nullptr) == SQLITE_OK);
        return values;
    }

    /// Closing then leaves the write-ahead log behind, as a kill would.
    void keep_log() const { sqlite3_db_config(connection_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr); }

private:
    sqlite3* connection_ = nullptr;
};

/// Returns a stored save, which has seed 7, cycle 3 and a bank of 42.
inline std::string stored_save(int version = 1) {
    return read_file(source_dir() / ("tests/host/save-version-" + std::to_string(version) + ".db"));
}

/// Returns the options that host the islet with whatever seed the save has.
inline std::vector<std::string> on_saved_islet() {
    return {"--data", islet_data(), "--land", "islet"};
}

/// Starts a server in that directory, and has it stop at once.
inline Finished serve_from(const std::filesystem::path& state, const std::vector<std::string>& more = {}) {
    std::vector<std::string> command{
        program("skerry-server"), "--bind", "127.0.0.1", "--port", "0", "--state-dir", state,
        "--stop-with-stdin"};
    command.insert(command.end(), more.begin(), more.end());
    return run(command);
}

inline Finished admin_in(const std::filesystem::path& state, const std::vector<std::string>& words) {
    std::vector<std::string> command{
        program("skerry-server"), "admin", "--timeout", "60", "--state-dir", state};
    command.insert(command.end(), words.begin(), words.end());
    return run(command);
}

/// Runs an admin command inside a shell's `script`, where it is "$@" and the state directory is "$0".
inline Finished admin_by_shell(const Server& server, const std::string& script,
                               const std::vector<std::string>& words) {
    std::vector<std::string> command = server.admin_command(words);
    command.insert(command.begin(), {"sh", "-c", script, server.state_dir()});
    return run(command);
}

inline int cycle_of(const Server& server) {
    return json_of(server.admin({"--json", "status"}))["cycle"];
}

inline std::vector<std::filesystem::path> files_named(const std::filesystem::path& dir,
                                                      std::string_view start) {
    std::vector<std::filesystem::path> files;
    std::error_code none;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(dir, none)) {
        if (file.filename().string().starts_with(start) && file.extension() != ".draft") {
            files.push_back(file);
        }
    }
    std::ranges::sort(files);
    return files;
}

} // namespace skerry::test
