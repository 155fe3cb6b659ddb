#pragma once

#include "tests/support/process.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace skerry::test {

/// The real skerry-server, listening on a free loopback port with a state directory of its own.
class Server {
public:
    /// `launcher` is a command that runs the rest of its arguments, such as `env NAME=value`.
    explicit Server(std::vector<std::string> options = {}, std::vector<std::string> launcher = {});

    const std::string& invite() const { return invite_; }
    const std::string& local_invite() const { return local_invite_; }
    std::uint16_t port() const { return port_; }
    std::filesystem::path state_dir() const { return dir_ / "state"; }
    Process& process() { return *process_; }

    std::string log() const { return process_->err(); }
    /// Waits until the log holds `text`.
    bool logs(std::string_view text) const;

    /// The command line of `skerry-server admin` for this server, with patience for a busy machine.
    std::vector<std::string> admin_command(const std::vector<std::string>& words) const;
    Finished admin(const std::vector<std::string>& words) const { return run(admin_command(words)); }
    Finished health(const std::string& timeout = "60") const;

    /// Sends SIGTERM, and gives the exit status.
    int stop();
    /// Kills it if it still runs, and starts it again with the same port, state directory and options.
    void restart();

private:
    void start();

    TempDir dir_;
    std::vector<std::string> options_;
    std::vector<std::string> launcher_;
    std::optional<Process> process_;
    std::string invite_;
    std::string local_invite_;
    std::uint16_t port_ = 0;
};

} // namespace skerry::test
