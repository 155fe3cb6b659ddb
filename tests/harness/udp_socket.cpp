#include "tests/harness/udp_socket.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace skerry::test {
namespace {

struct Loopback {
    explicit Loopback(std::uint16_t port) : address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}} {}

    sockaddr* generic() { return reinterpret_cast<sockaddr*>(&address); }
    std::uint16_t port() const { return ntohs(address.sin_port); }

    sockaddr_in address;
    socklen_t size = sizeof(sockaddr_in);
};

} // namespace

UdpSocket::UdpSocket(std::uint8_t host) : descriptor_(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
    Loopback local(0);
    local.address.sin_addr.s_addr = htonl(INADDR_LOOPBACK - 1 + host);
    if (bind(descriptor_, local.generic(), local.size) != 0 ||
        getsockname(descriptor_, local.generic(), &local.size) != 0) {
        throw std::runtime_error("cannot open a UDP socket on loopback");
    }
    port_ = local.port();
    const int buffer_size = 4 * 1024 * 1024;
    setsockopt(descriptor_, SOL_SOCKET, SO_RCVBUF, &buffer_size, sizeof(buffer_size));
}

UdpSocket::~UdpSocket() {
    close(descriptor_);
}

void UdpSocket::send(std::uint16_t to_port, ByteView bytes) const {
    Loopback to(to_port);
    sendto(descriptor_, bytes.data(), bytes.size(), 0, to.generic(), to.size);
}

std::optional<UdpSocket::Received> UdpSocket::receive() const {
    std::array<std::uint8_t, 65536> buffer;
    Loopback from(0);
    const ssize_t size =
        recvfrom(descriptor_, buffer.data(), buffer.size(), MSG_DONTWAIT, from.generic(), &from.size);
    if (size < 0) {
        return std::nullopt;
    }
    return Received{from.port(), {buffer.begin(), buffer.begin() + size}};
}

} // namespace skerry::test
