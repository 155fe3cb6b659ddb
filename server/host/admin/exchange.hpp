#pragma once

#include "server/host/descriptor.hpp"
#include "server/host/failure.hpp"
#include "shared/core/result.hpp"

#include <sys/socket.h>
#include <sys/un.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// What crosses the admin socket. A connection carries one request and its reply, each ended by its sender's
// shutting down or closing.
//
//   request   "skerry-admin-1", "text" or "json", and the command's words, each followed by a zero byte
//   reply     "skerry-admin-1", a space, the exit status, a line feed, and what to print

namespace skerry::host::admin {

using Words = std::vector<std::string>;

struct Request {
    Words words; ///< The command, and then its arguments.
    bool json = false;
};

/// What to print, or why the command was not carried out.
using Reply = Result<std::string, Failure>;

constexpr std::size_t max_request = 16384;

std::string encode(const Request& request);
std::string encode(const Reply& reply);
Result<Request, Failure> decode_request(std::string_view bytes);
Reply decode_reply(std::string_view bytes);

std::filesystem::path socket_file(const std::filesystem::path& state_dir);

/// The socket's address, however long the state directory's path is.
class SocketAddress {
public:
    explicit SocketAddress(const std::filesystem::path& state_dir);

    // Each gives 0, or the error number.
    int bind(const Descriptor& socket) const { return use(::bind, socket); }
    int connect(const Descriptor& socket) const { return use(::connect, socket); }

private:
    int use(int (*function)(int, const sockaddr*, socklen_t), const Descriptor& socket) const;

    Descriptor directory_;
    int error_number_ = 0;
    sockaddr_un address_{.sun_family = AF_UNIX};
};

/// Reads or writes until the socket would block or runs out of time.
enum class Progress : std::uint8_t { unfinished, finished, broken };

/// Adds to `bytes`. It is finished at the end of the stream, and broken once they are past the limit.
Progress receive_all(const Descriptor& socket, std::string& bytes, std::size_t limit);
/// Takes what it has sent off the front of `bytes`.
Progress send_all(const Descriptor& socket, std::string& bytes);

} // namespace skerry::host::admin
