#pragma once

#include "shared/core/result.hpp"
#include "shared/net/seal.hpp"

#include <filesystem>

// One line for each connection, in hexadecimal:
//   SKERRY_KEYS_1 CLIENT_EPHEMERAL_KEY KEY_TO_SERVER KEY_TO_CLIENT

namespace skerry::net {

/// Lets a packet capture be read. It holds neither the invite's secret nor an identity.
class KeyLog {
public:
    /// Writes nothing.
    KeyLog() = default;
    /// Adds to the file, making it for its owner alone. A file that holds anything else is refused. An empty
    /// path gives a log that writes nothing.
    static Result<KeyLog> open(const std::filesystem::path& file);

    bool is_on() const { return !file_.empty(); }
    /// Waits for the disk.
    void write(const SessionKeys& keys) const;

private:
    std::filesystem::path file_;
};

} // namespace skerry::net
