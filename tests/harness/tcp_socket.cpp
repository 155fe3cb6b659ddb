#include "tests/harness/tcp_socket.hpp"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <system_error>

namespace skerry::test {
namespace {

sockaddr tcp_loopback(std::uint16_t port) {
    return std::bit_cast<sockaddr>(sockaddr_in{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}});
}

void must_succeed(int status, const char* what) {
    if (status < 0) {
        throw std::system_error(errno, std::generic_category(), what);
    }
}

} // namespace

TcpSocket::TcpSocket() : TcpSocket(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr address = tcp_loopback(0);
    must_succeed(bind(descriptor_, &address, sizeof address), "bind");
}

TcpSocket::TcpSocket(int descriptor) : descriptor_(descriptor) {
    const timeval patience{60, 0};
    must_succeed(setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), "socket");
}

TcpSocket::~TcpSocket() {
    close(descriptor_);
}

std::uint16_t TcpSocket::port() const {
    sockaddr address{};
    socklen_t size = sizeof address;
    must_succeed(getsockname(descriptor_, &address, &size), "getsockname");
    return ntohs(std::bit_cast<sockaddr_in>(address).sin_port);
}

void TcpSocket::listen() const {
    must_succeed(::listen(descriptor_, SOMAXCONN), "listen");
}

std::unique_ptr<TcpSocket> TcpSocket::accept() const {
    pollfd waiting{descriptor_, POLLIN, 0};
    const int accepted =
        poll(&waiting, 1, 20) > 0 ? accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC) : -1;
    return std::unique_ptr<TcpSocket>(accepted < 0 ? nullptr : new TcpSocket(accepted));
}

void TcpSocket::connect(std::uint16_t to_port) const {
    const sockaddr address = tcp_loopback(to_port);
    must_succeed(::connect(descriptor_, &address, sizeof address), "connect");
}

void TcpSocket::send(std::string_view bytes) const {
    ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

std::string TcpSocket::receive() const {
    std::array<char, 4096> chunk{};
    const ssize_t size = recv(descriptor_, chunk.data(), chunk.size(), 0);
    must_succeed(size < 0 && errno != ECONNRESET ? -1 : 0, "recv");
    return {chunk.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

std::string TcpSocket::receive_to_end() const {
    std::string bytes;
    for (std::string more = receive(); !more.empty(); more = receive()) {
        bytes += more;
    }
    return bytes;
}

} // namespace skerry::test
