#pragma once

#include "server/host/reach/router.hpp"

#include <thread>

namespace skerry::host {

/// Keeps the server's port forwarded by the router, on a thread of its own, for as long as it exists.
class PortMapper {
public:
    using Routers = std::vector<std::unique_ptr<Router>>;

    /// A stopping server waits this long for the router to take the port back. The lease ends by itself too.
    static constexpr Milliseconds farewell_limit{1500};

    /// The protocols are tried in the order of `routers`, until one gives a port.
    PortMapper(Routers routers, std::chrono::seconds lease);
    ~PortMapper();
    PortMapper(const PortMapper&) = delete;
    PortMapper& operator=(const PortMapper&) = delete;

    /// Never waits for the router.
    PortMapping mapping() const;
    /// Stops vouching for the port, and asks at once. Call it when the machine's addresses have changed.
    void ask_again();

private:
    class Task;

    std::shared_ptr<Task> task_; ///< The thread shares it, because a library call cannot be interrupted.
    std::thread thread_;
};

} // namespace skerry::host
