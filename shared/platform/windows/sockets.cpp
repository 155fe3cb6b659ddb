#include "shared/platform/sockets.hpp"

#include "shared/platform/windows/win32.hpp"

namespace skerry::platform {

void enlarge_buffers(std::intptr_t socket) {
    constexpr int wanted_buffer = 2 * 1024 * 1024;
    for (const int option : {SO_RCVBUF, SO_SNDBUF}) {
        setsockopt(static_cast<SOCKET>(socket), SOL_SOCKET, option,
                   reinterpret_cast<const char*>(&wanted_buffer), sizeof(wanted_buffer));
    }
}

std::optional<std::string> buffer_complaint(std::intptr_t /*socket*/) {
    // Windows grants the buffers that it is asked for.
    return std::nullopt;
}

} // namespace skerry::platform
