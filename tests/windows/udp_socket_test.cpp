#include "shared/platform/udp_socket.hpp"
#include "shared/platform/windows/win32.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

#include <doctest/doctest.h>

// Some of these bind every address. Under Wine they run where there is only loopback.

namespace skerry::test {
namespace {

using platform::Ip;
using platform::UdpSocket;

constexpr Ip first_loopback(127, 0, 0, 1);
constexpr std::array<std::uint8_t, 3> three_bytes{1, 2, 3};

UdpSocket::Received next_datagram(const UdpSocket& socket, std::size_t room = 100) {
    Bytes buffer(room);
    std::optional<UdpSocket::Received> received;
    REQUIRE(eventually([&] {
        socket.wait(Milliseconds(100));
        return (received = socket.receive(buffer)).has_value();
    }));
    return *received;
}

TEST_CASE("one socket takes both families, and knows which address each datagram came to") {
    const auto server = UdpSocket::open({});
    for (const Ip& ip : {first_loopback, Ip(127, 0, 0, 2), *Ip::parse("::1")}) {
        const auto client = UdpSocket::open({ip.is_v4() ? first_loopback : ip});
        if (skipped_unless(static_cast<bool>(client), "this machine has no IPv6")) {
            return;
        }
        REQUIRE_FALSE(client->send({ip, server->address().port}, three_bytes));
        const UdpSocket::Received request = next_datagram(*server);
        CHECK(request.size == 3);
        CHECK(request.from == client->address());
        CHECK(request.to.text() == ip.text());
        REQUIRE_FALSE(server->send(request.from, three_bytes, request.to));
        CHECK(next_datagram(*client).from.port == server->address().port);
    }
}

TEST_CASE("a reply leaves by the address that the request came to") {
    const bool under_wine = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
    if (skipped_unless(!under_wine, "Wine's WSASendMsg ignores the source address")) {
        return;
    }
    const auto server = UdpSocket::open({});
    const auto client = UdpSocket::open({first_loopback});
    REQUIRE_FALSE(server->send(client->address(), three_bytes, Ip(127, 0, 0, 2)));
    CHECK(next_datagram(*client).from.ip.text() == "127.0.0.2");
}

TEST_CASE("neither a closed port nor a datagram that does not fit keeps the next datagram from being read") {
    const auto server = UdpSocket::open({first_loopback});
    const auto client = UdpSocket::open({first_loopback});
    const platform::Address closed = UdpSocket::open({first_loopback})->address();
    REQUIRE_FALSE(server->send(closed, three_bytes));
    REQUIRE_FALSE(client->send(server->address(), Bytes(101)));
    REQUIRE_FALSE(client->send(server->address(), three_bytes));
    CHECK(next_datagram(*server).size == 0);
    CHECK(next_datagram(*server).size == 3);
    std::array<std::uint8_t, 8> buffer{};
    CHECK_FALSE(server->receive(buffer));
}

TEST_CASE("a port that is taken is refused, and so is an address of the other family") {
    const auto first = UdpSocket::open({first_loopback});
    CHECK(UdpSocket::open(first->address()).error().message == "Address already in use");
    CHECK(first->send({*Ip::parse("::1"), 9}, three_bytes) == std::errc::network_unreachable);
}

TEST_CASE("only a whole address is read, and it is written back in its plain form") {
    for (const std::string text : {"203.0.113.9", "2001:db8::1", "::"}) {
        CHECK(Ip::parse(text)->text() == text);
    }
    for (const std::string text :
         {"", "203.0.113", "203.0.113.256", "010.0.0.1", "1.2.3.4:5", "[::1]", "fe80::1%2"}) {
        CHECK_MESSAGE(!Ip::parse(text), text);
    }
    CHECK(platform::look_up("127.0.0.1") == std::vector{first_loopback});
    CHECK(std::ranges::none_of(platform::interface_ips(), &Ip::is_loopback));
}

} // namespace
} // namespace skerry::test
