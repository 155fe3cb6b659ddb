#pragma once

#include "shared/platform/address.hpp"

#ifdef _WIN32
#include "shared/platform/windows/win32.hpp"

#include <ws2tcpip.h>
#else
#include <netinet/in.h>
#include <sys/socket.h>
#endif

#include <bit>
#include <cstring>

// Addresses have the same form on both systems. This header is only for the platform's own sources.

namespace skerry::platform {

/// Reads the system's form of an address, which must be of family AF_INET or AF_INET6.
inline Address address_from(const sockaddr* address) {
    if (address->sa_family == AF_INET) {
        sockaddr_in v4{};
        std::memcpy(&v4, address, sizeof(v4));
        return {Ip(std::bit_cast<Ip::V4>(v4.sin_addr)), ntohs(v4.sin_port)};
    }
    sockaddr_in6 v6{};
    std::memcpy(&v6, address, sizeof(v6));
    return {Ip(std::bit_cast<Ip::V6>(v6.sin6_addr)), ntohs(v6.sin6_port)};
}

/// An address in the form that a socket of one family takes.
struct SocketName {
    SocketName() = default;
    SocketName(const Address& address, bool v4) : size(v4 ? sizeof(sockaddr_in) : sizeof(sockaddr_in6)) {
        const sockaddr_in four{.sin_family = AF_INET,
                               .sin_port = htons(address.port),
                               .sin_addr = std::bit_cast<in_addr>(address.ip.v4())};
        const sockaddr_in6 six{.sin6_family = AF_INET6,
                               .sin6_port = htons(address.port),
                               .sin6_addr = std::bit_cast<in6_addr>(address.ip.bytes())};
        std::memcpy(&storage, v4 ? static_cast<const void*>(&four) : &six, size);
    }

    sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }

    sockaddr_storage storage{};
    socklen_t size = sizeof(sockaddr_storage);
};

} // namespace skerry::platform
