#include "server/host/outlet.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

namespace skerry::host {
namespace {

bool takes_more(int descriptor, net::Time deadline) {
    const auto patience = std::chrono::duration_cast<net::Milliseconds>(deadline - net::Clock::now());
    pollfd writable{descriptor, POLLOUT, 0};
    return poll(&writable, 1, static_cast<int>(std::max(patience, net::Milliseconds{}).count())) > 0;
}

} // namespace

bool Outlet::write(std::string_view text) {
    const bool fits = backlog_.size() + text.size() <= max_backlog;
    if (fits) {
        backlog_ += text;
    }
    drain();
    return fits;
}

bool Outlet::drain(net::Time deadline) {
    while (!backlog_.empty() && takes_more(descriptor_, deadline)) {
        // A pipe that takes anything takes PIPE_BUF bytes without blocking.
        const ssize_t written =
            ::write(descriptor_, backlog_.data(), std::min<std::size_t>(backlog_.size(), PIPE_BUF));
        if (written < 0 && (errno == EAGAIN || errno == EINTR)) {
            break;
        }
        backlog_.erase(0, written > 0 ? static_cast<std::size_t>(written) : backlog_.size());
    }
    return backlog_.empty();
}

} // namespace skerry::host
