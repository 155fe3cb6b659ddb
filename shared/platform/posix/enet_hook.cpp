#include "shared/platform/enet_hook.hpp"

#include "shared/core/errors.hpp"

#include <dlfcn.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <cstring>

// Linux ships ENet as a shared library, and some distributions link it so that it always calls its own
// enet_socket_send. It cannot do the same with the C library, so the hook takes the place of sendmsg and
// recvmsg. It acts only on the descriptor -1, and every real socket goes straight on to the C library.

namespace skerry::platform {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): the C functions have no other way in
thread_local EnetSocket* hooked_socket = nullptr;

bool is_hooked(int descriptor) {
    return descriptor == -1 && hooked_socket != nullptr;
}

template <typename Function>
Function* from_c_library(const char* name) {
    void* const found = dlsym(RTLD_NEXT, name);
    SKERRY_ASSERT(found != nullptr);
    return reinterpret_cast<Function*>(found);
}

ssize_t send_for_enet(const msghdr& message) {
    std::array<std::uint8_t, EnetHook::largest_datagram> datagram;
    std::size_t size = 0;
    for (const iovec& piece : std::span(message.msg_iov, message.msg_iovlen)) {
        SKERRY_ASSERT(piece.iov_len <= datagram.size() - size);
        std::memcpy(datagram.data() + size, piece.iov_base, piece.iov_len);
        size += piece.iov_len;
    }
    hooked_socket->send(static_cast<const sockaddr_in*>(message.msg_name)->sin_addr.s_addr,
                        ByteView(datagram.data(), size));
    return static_cast<ssize_t>(size);
}

ssize_t receive_for_enet(const msghdr& message) {
    const EnetSocket::Received received = hooked_socket->receive(
        {static_cast<std::uint8_t*>(message.msg_iov->iov_base), message.msg_iov->iov_len});
    *static_cast<sockaddr_in*>(message.msg_name) = {.sin_family = AF_INET, .sin_addr = {received.peer}};
    return static_cast<ssize_t>(received.size);
}

} // namespace

EnetHook::EnetHook(EnetSocket& socket) : outer_(std::exchange(hooked_socket, &socket)) {}

EnetHook::~EnetHook() {
    hooked_socket = outer_;
}

} // namespace skerry::platform

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" [[gnu::visibility("default")]] ssize_t sendmsg(int descriptor, const msghdr* message, int flags) {
    using namespace skerry::platform;
    static auto* const real = from_c_library<ssize_t(int, const msghdr*, int)>("sendmsg");
    return is_hooked(descriptor) ? send_for_enet(*message) : real(descriptor, message, flags);
}

extern "C" [[gnu::visibility("default")]] ssize_t recvmsg(int descriptor, msghdr* message, int flags) {
    using namespace skerry::platform;
    static auto* const real = from_c_library<ssize_t(int, msghdr*, int)>("recvmsg");
    return is_hooked(descriptor) ? receive_for_enet(*message) : real(descriptor, message, flags);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
