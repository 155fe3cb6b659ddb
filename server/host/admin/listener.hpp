#pragma once

#include "server/host/admin/exchange.hpp"
#include "server/host/admin/outcome.hpp"
#include "shared/net/wire.hpp"

#include <list>
#include <memory>

namespace skerry::host::admin {

/// The server's end of the admin socket. It is served between ticks and never blocks, so it gets its turn
/// however overloaded the server is, and an answer shows that the loop is alive.
class Listener {
public:
    using Handler = std::function<Outcome(const Words&)>;

    /// The caller must have the state directory's lock: a socket that is there is taken for a dead server's.
    static Result<std::unique_ptr<Listener>> open(const std::filesystem::path& state_dir);
    ~Listener();
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    /// Call it before each tick.
    void service(net::Time now, const Handler& handle);
    /// Gives a job for another thread, which makes the socket again if its file is removed or replaced. Only
    /// run it while the state directory is locked.
    std::function<void()> file_keeper() const;

private:
    class SocketFile;

    struct Call {
        Descriptor socket;
        net::Time deadline; ///< For sending its request, and later for taking the reply.
        std::string received;
        bool json = false;
        Later later;
        std::optional<std::string> unsent;
        bool parting = false;
    };

    explicit Listener(std::shared_ptr<SocketFile> file) : file_(std::move(file)) {}

    /// Whether the call is over.
    static bool advance(Call& call, net::Time now, const Handler& handle);
    static void take_request(Call& call, const Handler& handle);
    static void answer(Call& call, const Answer& outcome);

    Descriptor socket_;
    std::shared_ptr<SocketFile> file_;
    std::list<Call> calls_;
};

} // namespace skerry::host::admin
