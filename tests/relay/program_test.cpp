#include "shared/platform/udp_socket.hpp"
#include "tests/relay/virtual_network.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <csignal>

namespace skerry::test {
namespace {

std::vector<std::string> relay_command(const std::vector<std::string>& options) {
    std::vector<std::string> command{program("skerry-relay").string(), "--bind", "127.0.0.1"};
    command.insert(command.end(), options.begin(), options.end());
    return command;
}

net::Address address_of(Process& process) {
    return net::numeric_address(*net::parse_endpoint(process.line_after("listening on "), 0)).value();
}

template <typename End>
struct OnLoopback : RelayUser<End> {
    platform::UdpSocket socket = std::move(*platform::UdpSocket::open({{127, 0, 0, 1}, 0}));
    relay::Send send = [this](const net::Address& to, ByteView datagram) {
        std::ignore = socket.send(to, datagram);
    };

    void pump() {
        std::array<std::uint8_t, relay::max_datagram> buffer{};
        while (const auto received = socket.receive(buffer)) {
            this->receive(received->from, ByteView(buffer).first(received->size), Clock::now());
        }
        this->end->update(Clock::now());
    }
};

struct LoopbackPair {
    OnLoopback<relay::Registration> host;
    OnLoopback<relay::Call> guest;

    explicit LoopbackPair(const net::Address& address, int key = 1) {
        host.end.emplace(std::vector{address}, server_key(key), host.send);
        host->set_secrets(std::array{invite_secret});
        guest.end.emplace(address, room_name(key), std::vector{invite_secret}, guest.send);
    }

    bool until(const std::function<bool()>& condition) {
        return eventually([&] {
            host.pump();
            guest.pump();
            return condition();
        });
    }

    bool exchanges(const Bytes& payload) {
        return until([&] {
            host->forward(guest->session(), payload);
            guest->forward(payload);
            return std::ranges::count(host.payloads, payload) > 0 &&
                   std::ranges::count(guest.payloads, payload) > 0;
        });
    }
};

TEST_CASE("the program introduces and forwards, stops cleanly, and serves the same session after a restart") {
    Process first(relay_command({"--port", "0"}));
    const net::Address address = address_of(first);
    LoopbackPair pair(address);
    for (const Bytes& junk : {Bytes{}, Bytes{relay::marker}, Bytes(2000, relay::marker)}) {
        pair.guest.send(address, junk);
    }
    CHECK(pair.exchanges(Bytes(relay::max_payload, 1)));
    REQUIRE(pair.until([&] { return !pair.guest.introductions.empty(); }));
    CHECK(pair.guest.introductions[0].address == pair.host.socket.address());
    CHECK(pair.host.introductions.at(0).address == pair.guest.socket.address());

    first.signal(SIGTERM);
    CHECK(first.wait() == 0);
    CHECK(contains(first.out(), "stopped: hosts=1 sessions=1 "));
    CHECK(first.err() == "");

    const Process second(relay_command({"--port", std::to_string(address.port)}));
    CHECK(pair.exchanges(Bytes{2}));
}

TEST_CASE("the program serves only the hosts that it is told to allow, within its limits") {
    Process process(relay_command(
        {"--port", "0", "--max-hosts", "1", "--allow", room_name(1).text(), "--allow", room_name(2).text()}));
    LoopbackPair allowed(address_of(process), 1);
    CHECK(allowed.exchanges(Bytes{1}));
    LoopbackPair late(address_of(process), 2);
    CHECK(late.until([&] { return late.host->status() == relay::Status::full; }));
    LoopbackPair unknown(address_of(process), 3);
    CHECK(unknown.until([&] { return unknown.host->status() == relay::Status::not_allowed; }));
}

TEST_CASE("a bad option or a taken port stops the program with the cause") {
    for (const std::vector<std::string>& options : std::vector<std::vector<std::string>>{
             {"--port", "65536"}, {"--allow", "abc"}, {"--max-sessions", "0"}, {"--idle-seconds", "5"}}) {
        const Finished finished = run(relay_command(options));
        CHECK(finished.status == 2);
        CHECK_MESSAGE(contains(finished.err, options[0]), finished.err);
    }
    CHECK(contains(run({program("skerry-relay").string(), "--bind", "127.0.0"}).err, "not an IPv4 or IPv6"));

    const auto taken = platform::UdpSocket::open({{127, 0, 0, 1}, 0});
    const Finished finished = run(relay_command({"--port", std::to_string(taken->address().port)}));
    CHECK(finished.status == 1);
    CHECK(contains(finished.err, "cannot listen on " + taken->address().text()));
}

TEST_CASE("the manual describes every option of the program") {
    const std::string page = read_file(source_dir() / "docs/hosts/relay.md");
    const std::string help = run({program("skerry-relay").string(), "--help"}).out;
    int options = 0;
    for (std::size_t at = 0; (at = help.find("\n  --", at + 1)) != std::string::npos; ++options) {
        const std::string option = help.substr(at + 3, help.find(' ', at + 3) - at - 3);
        CHECK_MESSAGE((option == "--version" || contains(page, "`" + option + " ")), option);
    }
    CHECK(options > 10);
}

} // namespace
} // namespace skerry::test
