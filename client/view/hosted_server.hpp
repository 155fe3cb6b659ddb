#pragma once

#include "client/view/platform.hpp"
#include "shared/core/ids.hpp"

namespace skerry::view {

/// Why there is no game, and what the program exits with if it ends so.
struct Failure {
    std::string message;
    int exit_status = 0;
};

/// What a ban did besides keeping its target out.
struct BanOutcome {
    std::string forgotten;    ///< How many identities with no seat need the new invite, in digits.
    std::string invite_again; ///< Their names. Empty if there are none.
};

/// A real skerry-server, started by this window. It stops cleanly when this is destroyed or the window dies.
class HostedServer {
public:
    /// With `print_invite`, what the server prints goes to our standard output.
    static Result<HostedServer> start(const std::filesystem::path& program,
                                      const std::vector<std::string>& options, bool print_invite);
    /// The files and folders that a server with these options would read.
    static std::vector<std::filesystem::path> inputs(const std::filesystem::path& program,
                                                     const std::vector<std::string>& options);

    /// For friends, and for this window. Each is empty until the server is listening, and changes with a ban.
    std::string invite() const { return line_after("invite: "); }
    std::string local_invite() const { return line_after("local: "); }
    /// Who can use the invite, in the server's words.
    std::string reach() const { return line_after("reach: "); }
    /// Present once the server has ended.
    std::optional<Failure> failure() const;

    /// Each runs `skerry-server admin`, and does not wait for it.
    void kick(Seat seat) { order("kick", seat); }
    void ban(Seat seat) { order("ban", seat); }
    /// Why the last of those failed; empty unless it has.
    std::string order_failure() const;
    /// Present if the last of those was a ban, and it is done.
    std::optional<BanOutcome> ban_outcome() const;

private:
    HostedServer(std::vector<std::string> command, std::unique_ptr<ChildProcess> process)
        : command_(std::move(command)), process_(std::move(process)) {}
    void order(const std::string& verb, Seat seat);
    std::string line_after(const std::string& prefix) const;

    std::vector<std::string> command_; ///< With the options that say which state directory is this server's.
    std::unique_ptr<ChildProcess> process_;
    Result<std::unique_ptr<ChildProcess>> order_ = Error{};
};

} // namespace skerry::view
