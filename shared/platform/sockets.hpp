#pragma once

#include <cstdint>
#include <optional>
#include <string>

// These are the operations on sockets that neither ENet nor Asio offers. A socket is the system's own handle.

namespace skerry::platform {

/// Asks for buffers that hold a tick of the largest horde, past the system's limit if this process may.
void enlarge_buffers(std::intptr_t socket);
/// Returns advice for the user if the socket has dropped datagrams and got smaller buffers than it asked for.
/// The system cuts such a request down to its own limit, and still reports success.
std::optional<std::string> buffer_complaint(std::intptr_t socket);

} // namespace skerry::platform
