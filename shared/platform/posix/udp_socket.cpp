#include "shared/platform/udp_socket.hpp"

#include "shared/platform/socket_address.hpp"
#include "shared/platform/sockets.hpp"

#include <poll.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <cstring>

namespace skerry::platform {
namespace {

/// Room for the one control message that names this machine's end of a datagram.
struct alignas(cmsghdr) PacketInfoSpace {
    std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> bytes{};
};

template <typename Info>
void attach_control(msghdr& message, PacketInfoSpace& space, int level, int type, const Info& info) {
    message.msg_control = space.bytes.data();
    message.msg_controllen = CMSG_SPACE(sizeof(info));
    cmsghdr* const header = CMSG_FIRSTHDR(&message);
    header->cmsg_len = CMSG_LEN(sizeof(info));
    header->cmsg_level = level;
    header->cmsg_type = type;
    std::memcpy(CMSG_DATA(header), &info, sizeof(info));
}

template <typename Info>
Info control_in(const cmsghdr* header) {
    Info info{};
    std::memcpy(&info, CMSG_DATA(header), sizeof(info));
    return info;
}

Ip destination_of(const msghdr& message) {
    const cmsghdr* const header = CMSG_FIRSTHDR(&message);
    if (header != nullptr && header->cmsg_level == IPPROTO_IP && header->cmsg_type == IP_PKTINFO) {
        return Ip(std::bit_cast<Ip::V4>(control_in<in_pktinfo>(header).ipi_addr));
    }
    if (header != nullptr && header->cmsg_level == IPPROTO_IPV6 && header->cmsg_type == IPV6_PKTINFO) {
        return Ip(std::bit_cast<Ip::V6>(control_in<in6_pktinfo>(header).ipi6_addr));
    }
    return {};
}

bool set_socket_option(int socket, int level, int option, int value) {
    return setsockopt(socket, level, option, &value, sizeof(value)) == 0;
}

} // namespace

Result<UdpSocket> UdpSocket::open(const Address& address) {
    constexpr int type = SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC;
    bool v4 = address.ip.is_v4();
    int number = socket(v4 ? AF_INET : AF_INET6, type, 0);
    if (number < 0 && address.ip == Ip()) {
        v4 = true;
        number = socket(AF_INET, type, 0);
    }
    UdpSocket opened(number, address);
    // A dual-stack socket reports its IPv4 datagrams through the IPv6 option too.
    const bool ready = number >= 0 && (v4 ? set_socket_option(number, IPPROTO_IP, IP_PKTINFO, 1)
                                          : set_socket_option(number, IPPROTO_IPV6, IPV6_V6ONLY, 0) &&
                                                set_socket_option(number, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1));
    SocketName name(address, v4);
    if (!ready || bind(number, name.get(), name.size) != 0 ||
        getsockname(number, name.get(), &name.size) != 0) {
        return Error{std::generic_category().message(errno)};
    }
    opened.address_ = address_from(name.get());
    enlarge_buffers(number);
    return opened;
}

UdpSocket::~UdpSocket() {
    if (handle_ != no_handle) {
        close(static_cast<int>(handle_));
    }
}

std::optional<UdpSocket::Received> UdpSocket::receive(std::span<std::uint8_t> buffer) const {
    SocketName from;
    iovec data{buffer.data(), buffer.size()};
    PacketInfoSpace space;
    msghdr message{.msg_name = from.get(),
                   .msg_namelen = from.size,
                   .msg_iov = &data,
                   .msg_iovlen = 1,
                   .msg_control = space.bytes.data(),
                   .msg_controllen = space.bytes.size()};
    const ssize_t size = recvmsg(static_cast<int>(handle_), &message, 0);
    if (size < 0) {
        return errno == EAGAIN ? std::nullopt : std::optional(Received{});
    }
    return Received{(message.msg_flags & MSG_TRUNC) != 0 ? 0 : static_cast<std::size_t>(size),
                    address_from(from.get()), destination_of(message)};
}

std::error_code UdpSocket::send(const Address& to, ByteView datagram, const Ip& from) const {
    const bool v4 = address_.ip.is_v4();
    if (address_.ip != Ip() && to.ip.is_v4() != v4) {
        return std::make_error_code(std::errc::network_unreachable);
    }
    SocketName name(to, v4);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): sendmsg only reads it
    iovec data{const_cast<std::uint8_t*>(datagram.data()), datagram.size()};
    msghdr message{.msg_name = name.get(), .msg_namelen = name.size, .msg_iov = &data, .msg_iovlen = 1};
    PacketInfoSpace space;
    if (const bool chooses = address_.is_any() && !from.is_any(); chooses && v4) {
        attach_control(message, space, IPPROTO_IP, IP_PKTINFO,
                       in_pktinfo{.ipi_spec_dst = std::bit_cast<in_addr>(from.v4())});
    } else if (chooses) {
        attach_control(message, space, IPPROTO_IPV6, IPV6_PKTINFO,
                       in6_pktinfo{.ipi6_addr = std::bit_cast<in6_addr>(from.bytes())});
    }
    if (sendmsg(static_cast<int>(handle_), &message, MSG_NOSIGNAL) >= 0) {
        return {};
    }
    // A machine that has no address of the right family says so instead of saying that it has no route.
    return {errno == EADDRNOTAVAIL || errno == EHOSTUNREACH ? ENETUNREACH : errno, std::generic_category()};
}

void UdpSocket::wait(Milliseconds limit) const {
    pollfd state{static_cast<int>(handle_), POLLIN, 0};
    poll(&state, 1, static_cast<int>(std::clamp<Milliseconds>(limit, {}, std::chrono::hours(1)).count()));
}

} // namespace skerry::platform
