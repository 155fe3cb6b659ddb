#pragma once

#include "client/view/platform.hpp"

namespace skerry::view {

/// Why there is no game, and what the program exits with if it ends so.
struct Failure {
    std::string message;
    int exit_status = 0;
};

/// A real skerry-server, started by this window. It stops cleanly when this is destroyed or the window dies.
class HostedServer {
public:
    static Result<HostedServer> start(const std::filesystem::path& program,
                                      const std::vector<std::string>& options);

    /// For friends, and for this window. Each is empty until the server is listening.
    std::string invite() const { return line_after("invite: "); }
    std::string local_invite() const { return line_after("local: "); }
    /// Who can use the invite, in the server's words.
    std::string reach() const { return line_after("reach: "); }
    /// Present once the server has ended.
    std::optional<Failure> failure() const;

private:
    explicit HostedServer(std::unique_ptr<ChildProcess> process) : process_(std::move(process)) {}
    std::string line_after(const std::string& prefix) const;

    std::unique_ptr<ChildProcess> process_;
};

} // namespace skerry::view
