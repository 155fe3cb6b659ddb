#pragma once

#include "shared/net/ending.hpp"
#include "shared/net/invite.hpp"

#include <filesystem>
#include <future>
#include <optional>

// A profile's `servers` folder has a file for each invite that has been used, named by a hash of its secret:
//   skerry-pin-1 FINGERPRINT NEWEST_SECRET

namespace skerry::net {

/// What a client knows of the server behind one invite: its key, and the newest secret that it has sent.
///
/// A pin goes by the invite's secret and never by an address. Many worlds share one address and one world
/// moves between several, but whoever could pose as a server does so by knowing that secret.
class Pin {
public:
    /// Reads what the profile holds. With no profile, the pin lasts as long as this object.
    Pin(const Invite& invite, const std::filesystem::path& profile);
    /// Waits until all is stored.
    ~Pin();
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;

    /// Why the invite must not be used at all: its pin is damaged, or names another key than it does.
    const std::optional<Ending>& objection() const { return objection_; }
    /// Absent if that is the right server, or if none is known yet.
    std::optional<Ending> objection_to(const Fingerprint& server) const;
    const Secret& secret() const { return secret_; }

    /// For a server that has proved both its key and the secret.
    void confirm(const Fingerprint& server);
    void rotate(const Secret& secret);
    /// Stores what is new, on another thread. Gives the error if the last attempt has failed.
    std::optional<Error> keep_up();

private:
    void read();
    Ending changed() const;

    std::filesystem::path file_; ///< Empty with no profile.
    std::optional<Fingerprint> server_;
    Secret secret_;
    bool pinned_ = false; ///< The key is known from a meeting, and not just from the invite.
    bool stored_ = true;
    std::optional<Ending> objection_;
    std::future<Result<Done>> storing_;
};

} // namespace skerry::net
