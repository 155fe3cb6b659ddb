#pragma once

#include "shared/net/connection_end.hpp"
#include "shared/net/invite.hpp"

#include <filesystem>
#include <future>
#include <optional>

// A profile's `servers` folder has a file for each invite that has been used, named by a hash of its secret:
//   skerry-pin-1 FINGERPRINT NEWEST_SECRET

namespace skerry::net {

/// What a client remembers of the server behind one invite: its key, and the newest secret that it has sent.
///
/// Pins are looked up by the invite's secret, not by address. Many worlds can share an address and one world
/// can move, whereas anyone who could pose as the server would have to know that secret.
class ServerPin {
public:
    /// Loads the pin from the profile. If `profile` is empty, the pin is kept only in memory.
    ServerPin(const Invite& invite, const std::filesystem::path& profile);
    /// Waits until all changes have been saved.
    ~ServerPin();
    ServerPin(const ServerPin&) = delete;
    ServerPin& operator=(const ServerPin&) = delete;

    /// Set if the invite must not be used, because the stored pin is damaged or has a different key.
    const std::optional<ConnectionEnd>& conflict() const { return conflict_; }
    /// Returns an error if a key is already known and `server` is not that key.
    std::optional<ConnectionEnd> conflict_with(const Fingerprint& server) const;
    const Secret& secret() const { return secret_; }

    /// Pins a server that has proved both its key and its knowledge of the secret.
    void confirm(const Fingerprint& server);
    void rotate(const Secret& secret);
    /// Starts saving any change on another thread. Returns the error if the previous save failed.
    std::optional<Error> save_changes();

private:
    void read();
    ConnectionEnd key_changed() const;

    std::filesystem::path file_; ///< Empty if there is no profile.
    std::optional<Fingerprint> server_;
    Secret secret_;
    bool pinned_ = false; ///< The key was confirmed by a handshake, and not only read from the invite.
    bool stored_ = true;
    std::optional<ConnectionEnd> conflict_;
    std::future<Result<Done>> storing_;
};

} // namespace skerry::net
