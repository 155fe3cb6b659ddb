#include "shared/net/connection.hpp"
#include "shared/platform/files.hpp"
#include "tests/harness/scripted_server.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

#include <doctest/doctest.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>

#include <thread>

namespace skerry::net {
namespace {

/// Runs the function in a new network that has only loopback. The sockets that it opens stay in that network.
bool in_a_network_of_its_own(const std::function<void()>& open_sockets) {
    bool made = false;
    std::thread([&] {
        if (unshare(CLONE_NEWNET) != 0) {
            return;
        }
        const platform::Descriptor control(socket(AF_INET, SOCK_DGRAM, 0));
        ifreq loopback{};
        std::ranges::copy(std::string_view("lo"), std::begin(loopback.ifr_name));
        loopback.ifr_flags = IFF_UP;
        made = ioctl(control.get(), SIOCSIFFLAGS, &loopback) == 0;
        if (made) {
            open_sockets();
        }
    }).join();
    return made;
}

bool has_ipv6_loopback() {
    return static_cast<bool>(platform::UdpSocket::open({*Ip::parse("::1"), 0}));
}

struct ListenAndDial {
    test::ScriptedServer server;
    std::optional<Connection> connection;

    void open(const std::string& bound, const std::string& dialled) {
        server.transport = std::move(*Transport::listen({*Ip::parse(bound), 0}));
        connection.emplace(JoinRequest{{{{dialled, server.endpoint().port}}, server.secret}}, Clock::now());
    }

    bool joins() {
        test::eventually([&] {
            connection->poll(Clock::now());
            server.service();
            return connection->joined() || connection->ending();
        });
        return connection->joined();
    }
};

TEST_CASE("a server with several addresses is joined at each, and answers from the one that was asked") {
    std::vector<std::pair<std::string, std::string>> cases{
        {"0.0.0.0", "127.0.0.2"}, {"::", "127.0.0.1"}, {"::", "127.0.0.2"}};
    if (has_ipv6_loopback()) {
        cases.emplace_back("::", "::1");
    }
    for (const auto& addresses : cases) {
        INFO("bound to ", addresses.first, " and dialled at ", addresses.second);
        ListenAndDial pair;
        const bool isolated = in_a_network_of_its_own([&] { pair.open(addresses.first, addresses.second); });
        if (test::skipped_unless(isolated, "needs the privilege to make a network namespace")) {
            return;
        }
        REQUIRE(pair.joins());
        CHECK(pair.server.transport.route_of(pair.server.peer).local.text() == addresses.second);
    }
}

TEST_CASE("the interfaces' addresses are listed IPv4 first, without loopback, link-local or expiring ones") {
    const std::string script = "ip link add lan type veth peer name other && ip link set other up && "
                               "ip link set lan up && ip address add 192.0.2.1/24 dev lan";
    test::Finished set_up;
    std::vector<std::string> listed;
    const bool isolated = in_a_network_of_its_own([&] {
        set_up = test::run({"sh", "-c",
                            script + " && ip address add 2001:db8::1/64 dev lan nodad" +
                                " && ip address add 2001:db8::2/64 dev lan nodad preferred_lft 0"});
        // A link is reported as running a moment after it is set up.
        if (set_up.status == 0 && test::eventually([] { return !platform::interface_ips().empty(); })) {
            std::ranges::transform(platform::interface_ips(), std::back_inserter(listed), &Ip::text);
        }
    });
    if (test::skipped_unless(isolated && set_up.status == 0, "needs ip, IPv6 and a network namespace")) {
        return;
    }
    CHECK(listed == std::vector<std::string>{"192.0.2.1", "2001:db8::1"});
}

TEST_CASE_FIXTURE(ListenAndDial, "a server on an IPv6 address is joined over IPv6") {
    if (test::skipped_unless(has_ipv6_loopback(), "needs IPv6 on loopback")) {
        return;
    }
    open("::1", "::1");
    REQUIRE(joins());
    CHECK(server.transport.address_of(server.peer).text().starts_with("[::1]:"));
}

} // namespace
} // namespace skerry::net
