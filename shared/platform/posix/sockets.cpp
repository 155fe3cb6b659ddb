#include "shared/platform/sockets.hpp"

#include <fmt/core.h>
#include <linux/sock_diag.h>
#include <sys/socket.h>

#include <array>
#include <utility>

namespace skerry::platform {
namespace {

constexpr int wanted_buffer = 2 * 1024 * 1024;

} // namespace

void enlarge_buffers(std::intptr_t socket) {
    const auto ask = [socket](int option) {
        return setsockopt(static_cast<int>(socket), SOL_SOCKET, option, &wanted_buffer,
                          sizeof(wanted_buffer)) == 0;
    };
    for (const auto& [past_the_limit, within_it] :
         {std::pair(SO_RCVBUFFORCE, SO_RCVBUF), std::pair(SO_SNDBUFFORCE, SO_SNDBUF)}) {
        if (!ask(past_the_limit)) {
            ask(within_it);
        }
    }
}

std::optional<std::string> buffer_complaint(std::intptr_t socket) {
    std::array<std::uint32_t, SK_MEMINFO_VARS> memory{};
    socklen_t size = sizeof(memory);
    if (getsockopt(static_cast<int>(socket), SOL_SOCKET, SO_MEMINFO, memory.data(), &size) != 0) {
        return std::nullopt;
    }
    // Linux doubles what it grants, to allow for its own bookkeeping, and reports the doubled figure.
    const std::uint32_t granted = memory[SK_MEMINFO_RCVBUF] / 2;
    if (memory[SK_MEMINFO_DROPS] == 0 || std::cmp_greater_equal(granted, wanted_buffer)) {
        return std::nullopt;
    }
    return fmt::format(
        "This machine has dropped datagrams, as it limits a socket's buffer to {0} KiB. To raise that: "
        "sysctl -w net.core.rmem_max={1} net.core.wmem_max={1}",
        granted / 1024, wanted_buffer);
}

} // namespace skerry::platform
