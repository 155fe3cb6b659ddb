#include "shared/net/route/route_selector.hpp"
#include "tests/fuzz/targets/target.hpp"

// The input is a series of datagrams, each after a byte that picks its route and how much time has passed.
// Both ends are given each datagram as it is, and again with a true tag, as a broken peer would send it.

namespace skerry::fuzz {
namespace {

constexpr net::SessionKeys fuzzed_keys{.to_server = {1}, .to_client = {2}};
constexpr std::array<net::Route, 3> fuzzed_routes{
    net::Route{{{127, 0, 0, 1}, 1}}, net::Route{{{127, 0, 0, 2}, 2}}, net::Route{.session = relay::Token{3}}};

bool run_probes(ByteView input) {
    const net::ProbeKey key(fuzzed_keys);
    net::ProbeResponder responder(fuzzed_keys);
    net::RouteSelector selector(fuzzed_keys, fuzzed_routes[0]);
    for (const net::Route& route : fuzzed_routes) {
        selector.add(route);
    }
    core::Time now;
    bool accepted = false;
    const auto deliver = [&](ByteView datagram, const net::Route& from) {
        const auto answer = responder.answer(datagram, from, fuzzed_routes[0], now);
        // The cookies' key is random, so no input can hold a cookie, and none may move the connection.
        SKERRY_ASSERT(!answer || (!answer->moves && answer->echo.size() <= datagram.size()));
        SKERRY_ASSERT(!responder.answer(datagram, from, fuzzed_routes[0], now));
        return selector.receive(datagram, from, now) || answer;
    };
    for (const ByteView piece : pieces_of(input)) {
        if (piece.size() < 3) {
            continue;
        }
        now += Milliseconds(piece[0] * 4);
        selector.update(now,
                        [&](const net::Route& /*route*/, ByteView sent) { SKERRY_ASSERT(key.decode(sent)); });
        const net::Route& from = fuzzed_routes.at(piece[0] % fuzzed_routes.size());
        accepted = deliver(piece.subspan(1), from) || accepted;
        deliver(key.encode({static_cast<net::Probe::Kind>(piece[1]), piece[2]}), from);
        SKERRY_ASSERT(selector.current() == fuzzed_routes[0] || selector.has_answered(selector.current()));
    }
    return accepted;
}

std::vector<Bytes> probe_seeds() {
    const auto on_route = [](std::uint8_t route, net::Probe::Kind kind, std::uint32_t counter) {
        Bytes piece = net::ProbeKey(fuzzed_keys).encode({kind, counter});
        piece.insert(piece.begin(), route);
        return piece;
    };
    return {on_route(1, net::Probe::Kind::select, 1), joined({on_route(0, net::Probe::Kind::echo_selected, 1),
                                                              on_route(2, net::Probe::Kind::echo, 3)})};
}

} // namespace

const Target probes_target{"probes", run_probes, probe_seeds};

} // namespace skerry::fuzz
