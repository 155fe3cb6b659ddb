#pragma once

#include "client/view/settings.hpp"
#include "client/view/worlds.hpp"
#include "shared/core/ids.hpp"
#include "shared/core/program.hpp"
#include "shared/platform/child_process.hpp"

namespace skerry::view {

/// A ban also makes the server forget everyone who has no seat, and they then need the new invite.
struct BanOutcome {
    std::string forgotten;    ///< The number of those identities, as the server printed it.
    std::string invite_again; ///< Their names, or an empty string if there are none.
};

/// A real skerry-server, started by this window. It stops cleanly when this is destroyed or the window dies.
class HostedServer {
public:
    /// With `print_invite`, the server's standard output is copied to ours.
    static Result<HostedServer> start(const std::filesystem::path& program,
                                      const std::vector<std::string>& options, bool print_invite);
    /// Lists the files and folders that a server with these options would read.
    static std::vector<std::filesystem::path> inputs(const std::filesystem::path& program,
                                                     const std::vector<std::string>& options);
    /// Lists the worlds that a server with these options could host, the most recently played first.
    static std::vector<SavedWorld> worlds(const std::filesystem::path& program,
                                          const std::vector<std::string>& options);
    /// Adds the player's relay and their wish for a mapped port, unless a flag, a variable or a config file
    /// says otherwise. A relay that a flag names is remembered in `settings`.
    static Result<std::vector<std::string>>
    with_settings(const std::filesystem::path& program, std::vector<std::string> options, Settings& settings);

    /// These are the invites for friends and for this window. Each is empty until the server is listening,
    /// and changes after a ban. The first also changes when the router gives or takes a port.
    std::string invite() const { return line_after("invite: "); }
    std::string local_invite() const { return line_after("local: "); }
    /// Returns the server's description of who can use the invite.
    std::string reach() const { return line_after("reach: "); }
    /// Returns a failure once the server has ended.
    std::optional<Failure> failure() const;

    /// These run `skerry-server admin`, and do not wait for it.
    void kick(Seat seat) { run_admin("kick", seat); }
    void ban(Seat seat) { run_admin("ban", seat); }
    /// Returns why the last kick or ban failed, or an empty string if it has not failed.
    std::string order_failure() const;
    /// Returns an outcome if the last command was a ban that has succeeded.
    std::optional<BanOutcome> ban_outcome() const;

private:
    HostedServer(std::vector<std::string> command, std::unique_ptr<platform::ChildProcess> process)
        : command_(std::move(command)), process_(std::move(process)) {}
    void run_admin(const std::string& verb, Seat seat);
    std::string line_after(const std::string& prefix) const;

    std::vector<std::string> command_; ///< Its options name this server's state directory.
    std::unique_ptr<platform::ChildProcess> process_;
    Result<std::unique_ptr<platform::ChildProcess>> admin_ = Error{};
};

} // namespace skerry::view
