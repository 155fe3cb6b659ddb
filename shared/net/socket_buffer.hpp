#pragma once

#include <cstdint>
#include <optional>
#include <string>

// The system cuts a request for a socket's buffers down to its own limit, and reports success.

namespace skerry::net {

/// Asks for room for a tick of the largest horde, past the system's limit if this process is allowed to.
void enlarge_buffers(std::intptr_t socket);

/// If the socket has dropped datagrams, and was given less room than it asked for: what to tell its user.
std::optional<std::string> buffer_complaint(std::intptr_t socket);

} // namespace skerry::net
