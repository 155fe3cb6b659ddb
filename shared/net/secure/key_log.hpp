#pragma once

#include "shared/core/errors.hpp"
#include "shared/net/secure/seal.hpp"

#include <filesystem>

// A key log has one line for each connection, in hexadecimal:
//   SKERRY_KEYS_1 CLIENT_EPHEMERAL_KEY KEY_TO_SERVER KEY_TO_CLIENT

namespace skerry::net {

/// Writes the keys with which a packet capture can be decrypted. They reveal no invite and no identity.
class KeyLog {
public:
    /// A default key log writes nothing.
    KeyLog() = default;
    /// Opens the file for appending, and makes it for its owner alone if it is missing. A file that holds
    /// anything else is refused. An empty path gives a log that writes nothing.
    static Result<KeyLog> open(const std::filesystem::path& file);
    /// Returns whether the file holds anything that a line of keys would spoil.
    static bool holds_something_else(const std::filesystem::path& file);

    bool is_on() const { return !file_.empty(); }
    /// This waits for the disk.
    void write(const SessionKeys& keys) const;

private:
    std::filesystem::path file_;
};

} // namespace skerry::net
