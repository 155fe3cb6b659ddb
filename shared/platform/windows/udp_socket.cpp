#include "shared/platform/udp_socket.hpp"

#include "shared/platform/socket_address.hpp"
#include "shared/platform/sockets.hpp"

#include <mswsock.h>

#include <bit>
#include <cstring>

namespace skerry::platform {
namespace {

/// The control message that names this machine's end of a datagram.
struct PacketInfo {
    WSACMSGHDR header{};
    union {
        IN6_PKTINFO six{};
        IN_PKTINFO four;
    };
};

/// On a dual-stack socket too, an IPv4 source is given at the IPv4 level.
PacketInfo packet_info_for(const Ip& source) {
    PacketInfo info;
    if (source.is_v4()) {
        info.header = {sizeof(WSACMSGHDR) + sizeof(IN_PKTINFO), IPPROTO_IP, IP_PKTINFO};
        info.four = {.ipi_addr = std::bit_cast<in_addr>(source.v4())};
    } else {
        info.header = {sizeof(WSACMSGHDR) + sizeof(IN6_PKTINFO), IPPROTO_IPV6, IPV6_PKTINFO};
        info.six = {.ipi6_addr = std::bit_cast<in6_addr>(source.bytes())};
    }
    return info;
}

Ip destination_in(const PacketInfo& info) {
    if (info.header.cmsg_level == IPPROTO_IP && info.header.cmsg_type == IP_PKTINFO) {
        return Ip(std::bit_cast<Ip::V4>(info.four.ipi_addr));
    }
    if (info.header.cmsg_level == IPPROTO_IPV6 && info.header.cmsg_type == IPV6_PKTINFO) {
        return Ip(std::bit_cast<Ip::V6>(info.six.ipi6_addr));
    }
    return {};
}

constexpr SOCKET no_socket = INVALID_SOCKET;

SOCKET new_udp_socket(int family) {
    return WSASocketW(family, SOCK_DGRAM, IPPROTO_UDP, nullptr, 0,
                      WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
}

bool set_socket_option(SOCKET socket, int level, int option, int value) {
    return setsockopt(socket, level, option, reinterpret_cast<const char*>(&value), sizeof(value)) == 0;
}

bool configure_udp_socket(SOCKET socket, bool v4) {
    // Otherwise an ICMP error about one player would fail the next receive, which is for all of them.
    BOOL report_resets = FALSE;
    DWORD size = 0;
    WSAIoctl(socket, SIO_UDP_CONNRESET, &report_resets, sizeof(report_resets), nullptr, 0, &size, nullptr,
             nullptr);
    // Otherwise another program could bind the same port at one address, and take the datagrams sent there.
    set_socket_option(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
    u_long non_blocking = 1;
    if (ioctlsocket(socket, FIONBIO, &non_blocking) != 0 ||
        (!v4 && !(set_socket_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 0) &&
                  set_socket_option(socket, IPPROTO_IPV6, IPV6_PKTINFO, 1)))) {
        return false;
    }
    // A dual-stack socket needs this option as well, and refuses it on a machine that has no IPv4.
    return set_socket_option(socket, IPPROTO_IP, IP_PKTINFO, 1) || !v4;
}

/// Winsock does not export this function, but gives it out through any socket.
LPFN_WSARECVMSG receive_function(SOCKET socket) {
    static const LPFN_WSARECVMSG function = [socket] {
        GUID name = WSAID_WSARECVMSG;
        LPFN_WSARECVMSG found = nullptr;
        DWORD size = 0;
        WSAIoctl(socket, SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof(name), static_cast<void*>(&found),
                 sizeof(found), &size, nullptr, nullptr);
        return found;
    }();
    SKERRY_ASSERT(function != nullptr);
    return function;
}

} // namespace

Result<UdpSocket> UdpSocket::open(const Address& address) {
    win32::start_winsock();
    bool v4 = address.ip.is_v4();
    SOCKET socket = new_udp_socket(v4 ? AF_INET : AF_INET6);
    if (socket == no_socket && address.ip == Ip()) {
        v4 = true;
        socket = new_udp_socket(AF_INET);
    }
    UdpSocket opened(static_cast<std::intptr_t>(socket), address);
    SocketName name(address, v4);
    if (socket == no_socket || !configure_udp_socket(socket, v4) ||
        bind(socket, name.get(), name.size) != 0 || getsockname(socket, name.get(), &name.size) != 0) {
        // Windows's own words for this are a riddle: "Only one usage of each socket address..."
        const int cause = WSAGetLastError();
        return Error{cause == WSAEADDRINUSE ? "Address already in use" : win32::error_of(cause).message()};
    }
    opened.address_ = address_from(name.get());
    enlarge_buffers(opened.handle_);
    return opened;
}

UdpSocket::~UdpSocket() {
    if (handle_ != no_handle) {
        closesocket(static_cast<SOCKET>(handle_));
    }
}

std::optional<UdpSocket::Received> UdpSocket::receive(std::span<std::uint8_t> buffer) const {
    const auto socket = static_cast<SOCKET>(handle_);
    SocketName from;
    WSABUF data{static_cast<ULONG>(buffer.size()), reinterpret_cast<char*>(buffer.data())};
    // An IPv4 datagram may come with a message of each family, and either will do.
    std::array<PacketInfo, 2> infos{};
    WSAMSG message{from.get(), from.size, &data, 1, {sizeof(infos), reinterpret_cast<char*>(infos.data())},
                   0};
    if (DWORD size = 0; receive_function(socket)(socket, &message, &size, nullptr, nullptr) == 0) {
        return Received{size, address_from(from.get()), destination_in(infos.front())};
    }
    return WSAGetLastError() == WSAEWOULDBLOCK ? std::nullopt : std::optional(Received{});
}

std::error_code UdpSocket::send(const Address& to, ByteView datagram, const Ip& from) const {
    const bool v4 = address_.ip.is_v4();
    if (address_.ip != Ip() && to.ip.is_v4() != v4) {
        return std::make_error_code(std::errc::network_unreachable);
    }
    SocketName name(to, v4);
    WSABUF data{static_cast<ULONG>(datagram.size()),
                const_cast<char*>(reinterpret_cast<const char*>(datagram.data()))};
    WSAMSG message{name.get(), name.size, &data, 1, {}, 0};
    PacketInfo info = packet_info_for(from);
    if (address_.is_any() && !from.is_any()) {
        // The length is rounded up to the alignment of a header.
        const std::size_t size =
            (info.header.cmsg_len + alignof(WSACMSGHDR) - 1) & ~(alignof(WSACMSGHDR) - 1);
        message.Control = {static_cast<ULONG>(size), reinterpret_cast<char*>(&info)};
    }
    const auto attempt = [&] {
        DWORD sent = 0;
        const bool went = WSASendMsg(static_cast<SOCKET>(handle_), &message, 0, &sent, nullptr, nullptr) == 0;
        return went ? 0 : WSAGetLastError();
    };
    int cause = attempt();
    // Windows refuses a source that is not on the way out, and a reply from another is better than none.
    if (cause == WSAEINVAL && message.Control.len > 0) {
        message.Control = {};
        cause = attempt();
    }
    // A machine that has no address of the right family says so instead of saying that it has no route.
    return cause == WSAENETUNREACH || cause == WSAEHOSTUNREACH || cause == WSAEADDRNOTAVAIL
               ? std::make_error_code(std::errc::network_unreachable)
               : win32::error_of(cause);
}

void UdpSocket::wait(Milliseconds limit) const {
    WSAPOLLFD state{static_cast<SOCKET>(handle_), POLLRDNORM, 0};
    WSAPoll(&state, 1, static_cast<int>(std::clamp<Milliseconds>(limit, {}, std::chrono::hours(1)).count()));
}

} // namespace skerry::platform
