#pragma once

#include "server/host/admin/desk.hpp"
#include "server/host/admin/listener.hpp"
#include "server/host/agones.hpp"
#include "server/host/metrics.hpp"

namespace skerry::host {

/// A host, with all that shows it to those who run it: the printed invite, the admin socket, metrics, Agones.
class Operations {
public:
    static Result<std::unique_ptr<Operations>, Failure> open(const Settings& settings);

    /// Serves the admin socket, ticks the host, and reports on it.
    void tick(net::Time now);
    /// For the time that the loop has given up making up.
    void note_slowdown(net::Time now, net::Clock::duration lost);
    /// Stops the host, and answers whoever asked for that. Gives whether everything is on the disk.
    bool stop();

    Host& host() { return *host_; }
    bool stop_asked() const { return desk_.stop_asked; }

private:
    Operations(std::unique_ptr<Metrics> metrics, std::unique_ptr<Host> host);

    void attend_to_agones(net::Time now);
    void print_invite_if_new();

    std::unique_ptr<Metrics> metrics_;
    std::unique_ptr<Host> host_;
    admin::Desk desk_;
    std::unique_ptr<admin::Listener> listener_; ///< After the host, whose lock must outlast its socket.
    std::optional<Agones> agones_;
    bool located_by_agones_ = false;
    bool hides_invite_;
    net::Invite printed_;
    RateLimit overload_log_limit_{std::chrono::seconds(10), 1};
};

} // namespace skerry::host
