#pragma once

#include "server/host/admin/report.hpp"
#include "shared/core/clock.hpp"
#include "shared/core/errors.hpp"
#include "shared/core/program.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <variant>

// These are the two ends of the admin socket. A connection carries one request and its reply.
//
//   request   "skerry-admin-1", "text" or "json", and the command's words, each followed by a zero byte
//   reply     "skerry-admin-1", a space, the exit status, a line feed, and what to print

namespace skerry::host::admin {

using Words = std::vector<std::string>;

struct Request {
    Words words; ///< The command's name comes first, and then its arguments.
    bool json = false;
};

/// Holds the text for the client to print, or the reason why the command was not carried out.
using Reply = Result<std::string, Failure>;
using Answer = Result<Report, Failure>;

/// The answer of a command that takes more than one tick.
struct PendingAnswer {
    std::function<std::optional<Answer>()> poll; ///< It is called on each later tick until it has the answer.
    bool until_exit = false; ///< Whether a success keeps the client waiting until the server has exited.
};

using Outcome = std::variant<Answer, PendingAnswer>;

std::filesystem::path socket_file(const std::filesystem::path& state_dir);

/// The end of the socket that `skerry-server admin` and `skerry-server health` use.
struct Client {
    std::filesystem::path state_dir;
    Milliseconds timeout{}; ///< The client gives up after the server has been silent for this long.
    bool force = false;     ///< Whether `backup` may replace a file.
    std::string world;      ///< The one that `backup` and `restore` are meant for, if the user has named one.

    Reply call(const Request& request) const;
    /// Returns false only if it is certain that no server is listening.
    bool server_listens() const;
};

/// The server's end of the socket. It is served between ticks and never blocks, so it gets its turn however
/// overloaded the server is, and an answer shows that the loop is alive.
class Server {
public:
    using Handler = std::function<Outcome(const Words&)>;

    /// The caller must hold the state directory's lock, because any existing socket file is replaced.
    static Result<std::unique_ptr<Server>> open(const std::filesystem::path& state_dir);
    virtual ~Server() = default;

    /// Accepts, reads and answers whatever it can without waiting. Call it before each tick.
    virtual void service(core::Time now, const Handler& handle) = 0;
    /// Returns a job for the storage thread, which makes the socket again if its file is removed or replaced.
    /// The job may be run only while the state directory is locked.
    virtual std::function<void()> repair_job() const = 0;
};

} // namespace skerry::host::admin
