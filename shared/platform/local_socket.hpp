#pragma once

#include "shared/core/clock.hpp"
#include "shared/core/errors.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

// A local socket is found through a file, and only that file's owner can connect to it. A connection carries
// one request and its reply. On Linux the file is a Unix socket, and on Windows it names a pipe.

namespace skerry::platform {

/// The server's end of one connection. No call waits.
class LocalConnection {
public:
    enum class Progress : std::uint8_t { waiting, done, failed };

    virtual ~LocalConnection() = default;

    /// Gathers the request, and is to be called with the same arguments until it stops waiting. It fails if
    /// the request is longer than `limit`, or if the client has already given up.
    virtual Progress receive(std::string& request, std::size_t limit) = 0;
    /// Sends the reply, and is to be called with the same text until it stops waiting.
    virtual Progress send(std::string_view reply) = 0;
    /// The client is kept waiting for the end of the reply until this process has gone.
    virtual void keep_open_until_exit() = 0;
};

class LocalListener {
public:
    /// Makes the file, which must not exist. The file stays when the listener has gone.
    static Result<std::unique_ptr<LocalListener>, std::error_code> open(const std::filesystem::path& file);
    virtual ~LocalListener() = default;

    /// Returns null if no client is waiting.
    virtual std::unique_ptr<LocalConnection> accept() = 0;
};

/// The client's end. Each call fails with `timed_out` once the server has been silent for `patience`.
class LocalClient {
public:
    /// The error is `no_such_file_or_directory` or `connection_refused` if nobody listens, and
    /// `permission_denied` if the socket is another user's.
    static Result<std::unique_ptr<LocalClient>, std::error_code> connect(const std::filesystem::path& file,
                                                                         Milliseconds patience);
    virtual ~LocalClient() = default;

    /// Sends the request, and returns all that the server sends before it closes the connection.
    virtual Result<std::string, std::error_code> ask(std::string_view request) = 0;
};

} // namespace skerry::platform
