#include "server/host/reach/invite_addresses.hpp"
#include "server/host/reach/port_mapper.hpp"
#include "server/host/reach/reach.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <atomic>

// Nothing here sends a datagram. tests/homes asks a real router and a real relay.

namespace skerry::host {
namespace {

using test::contains;
using Endpoints = std::vector<net::Endpoint>;
using MapState = PortMapping::State;

Reach at_home() {
    return {.bound = {{}, 7440}, .interfaces = {{192, 168, 1, 4}}};
}

PortMapping mapped_port() {
    return {MapState::mapped, net::Address{{203, 0, 113, 9}, 7450}, "test", std::chrono::seconds(600)};
}

Endpoints endpoints_of(const Reach& reach) {
    return advertise(reach, {}, {}).invite.endpoints;
}

TEST_CASE("one invite carries the public address, the mapped port, the LAN, IPv6 and the relay") {
    Reach reach = at_home();
    for (const char* ip : {"169.254.0.9", "fd00::4", "2001:db8::4", "2001:db8::5"}) {
        reach.interfaces.push_back(*net::Ip::parse(ip));
    }
    reach.public_address = net::Endpoint{"play.example"};
    reach.mapping = mapped_port();
    reach.relay = RelayState{{"relay.example", 7441}};
    const InviteAddresses addresses = advertise(reach, {}, {});
    CHECK(addresses.invite.endpoints ==
          Endpoints{
              {"play.example", 7450}, {"203.0.113.9", 7450}, {"192.168.1.4", 7440}, {"2001:db8::4", 7440}});
    CHECK(addresses.invite.relay == reach.relay->name);
    CHECK(addresses.local.endpoints == Endpoints{{"127.0.0.1", 7440}});
    CHECK_FALSE(addresses.local.relay);
}

TEST_CASE("the invite names only addresses that the server listens on, and IPv4 first") {
    Reach reach = at_home();
    reach.interfaces.push_back(*net::Ip::parse("2001:db8::4"));
    reach.bound.ip = {0, 0, 0, 0};
    CHECK(endpoints_of(reach) == Endpoints{{"192.168.1.4", 7440}});
    reach.bound = {{10, 0, 0, 2}, 9};
    reach.public_address = net::Endpoint{"2001:db8::9"};
    CHECK(endpoints_of(reach) == Endpoints{{"10.0.0.2", 9}, {"2001:db8::9", 9}});
    reach.bound.ip = {127, 0, 0, 1};
    reach.public_address = net::Endpoint{"play.example", 5};
    CHECK(endpoints_of(reach) == Endpoints{{"play.example", 5}});
    reach.public_address.reset();
    CHECK(endpoints_of(reach) == Endpoints{{"127.0.0.1", 9}});
    CHECK(describe(reach) == "this machine only");
    CHECK(endpoints_of({.bound = {{}, 9}}) == Endpoints{{"127.0.0.1", 9}});
}

TEST_CASE("a container never offers an address of its own") {
    Reach reach = at_home();
    reach.in_container = true;
    CHECK(reach.needs_address());
    CHECK(endpoints_of(reach) == Endpoints{{"127.0.0.1", 7440}});
    reach.public_address = net::Endpoint{"play.example"};
    CHECK_FALSE(reach.needs_address());
    CHECK(endpoints_of(reach) == Endpoints{{"play.example", 7440}});
}

TEST_CASE("a public address promises nothing, and one that cannot work is said not to") {
    const auto sentence_for = [](const std::string& host) {
        Reach reach = at_home();
        reach.public_address = net::Endpoint{host};
        return describe(reach);
    };
    CHECK(sentence_for("localhost").starts_with("only this network: localhost means each friend's own"));
    CHECK(sentence_for("127.0.0.1").starts_with("only this network: 127.0.0.1 means each friend's own"));
    for (const char* host : {"192.168.1.5", "100.64.0.7", "192.0.0.2", "fd00::1", "attic", "Attic.LOCAL."}) {
        CHECK(contains(sentence_for(host), std::string(host) + " works only inside a private network"));
        CHECK_FALSE(contains(sentence_for(host), "perhaps"));
    }
    for (const std::string host : {"203.0.113.9", "play.example"}) {
        CHECK(sentence_for(host).starts_with("this network, and perhaps others: nothing has checked that " +
                                             host));
    }
}

TEST_CASE("anyone is promised a way in only once a router or a public relay has confirmed one") {
    Reach reach = at_home();
    reach.mapping.state = MapState::asking;
    CHECK(describe(reach).starts_with("this network so far: "));
    reach.mapping = without_public_address({100, 64, 0, 7});
    CHECK(describe(reach).starts_with("only this network: your router's own address, 100.64.0.7, is behind"));
    reach.mapping = mapped_port();
    CHECK(describe(reach).starts_with("anyone with the invite, says your router"));

    reach.mapping = {MapState::refused};
    reach.relay = RelayState{{"relay.example", 7441}, {{{203, 0, 113, 1}, 7441}}};
    CHECK(describe(reach).starts_with("this network so far: "));
    reach.relay->status = relay::Status::full;
    CHECK(describe(reach).starts_with("only this network: your router refused to open a port, and "));
    reach.relay->status = relay::Status::ready;
    CHECK(describe(reach).starts_with("anyone with the invite: "));
    reach.relay->addresses.front().ip = {192, 168, 1, 9};
    CHECK(contains(describe(reach), "has only a private address"));
    reach.relay = RelayState{.name = {"relay.example"}, .not_found = true};
    CHECK(contains(describe(reach), "relay.example, was not found"));
}

struct RouterScript {
    PortMapping answer;
    std::atomic<bool> stuck = false;
    std::atomic<int> maps = 0;
    std::atomic<int> unmaps = 0;
};

class ScriptedRouter final : public Router {
public:
    explicit ScriptedRouter(std::shared_ptr<RouterScript> script) : script_(std::move(script)) {}

    PortMapping map(std::chrono::seconds /*lease*/) override {
        ++script_->maps;
        script_->stuck.wait(true);
        return script_->answer;
    }
    void unmap() override { ++script_->unmaps; }

private:
    std::shared_ptr<RouterScript> script_;
};

struct ScriptedRouters {
    std::shared_ptr<RouterScript> first = std::make_shared<RouterScript>();
    std::shared_ptr<RouterScript> second = std::make_shared<RouterScript>();
    std::optional<PortMapper> mapper;

    void start() {
        PortMapper::Routers routers;
        routers.push_back(std::make_unique<ScriptedRouter>(first));
        routers.push_back(std::make_unique<ScriptedRouter>(second));
        mapper.emplace(std::move(routers), std::chrono::seconds(600));
    }
};

TEST_CASE_FIXTURE(ScriptedRouters,
                  "a port is renewed as its lease requires, and given back, where it came from") {
    first->answer = {MapState::refused};
    second->answer = mapped_port();
    second->answer.lease = std::chrono::seconds(1);
    start();
    REQUIRE(test::eventually([&] { return second->maps >= 2; }));
    CHECK(mapper->mapping() == second->answer);
    mapper.reset();
    CHECK(test::eventually([&] { return second->unmaps == 1; }));
    CHECK(first->maps == 1);
    CHECK(first->unmaps == 0);
}

TEST_CASE_FIXTURE(ScriptedRouters, "a router that hangs holds up neither the tick nor stopping") {
    first->stuck = true;
    start();
    REQUIRE(test::eventually([&] { return first->maps == 1; }));
    CHECK(mapper->mapping().state == MapState::asking);
    mapper.reset();
    first->stuck = false;
    first->stuck.notify_all();
    CHECK(test::eventually([&] { return first.use_count() == 1; }));
    CHECK(second->maps == 0);
}

} // namespace
} // namespace skerry::host
