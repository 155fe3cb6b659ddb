#include "tests/relay_bench/load.hpp"

#include "shared/core/random.hpp"
#include "shared/core/ticks.hpp"
#include "shared/platform/udp_socket.hpp"
#include "shared/relay/call.hpp"
#include "shared/relay/registration.hpp"
#include "tests/support/process.hpp"

#include <linux/sockios.h>
#include <sys/ioctl.h>

#include <cstring>
#include <deque>
#include <map>
#include <thread>

namespace skerry::relay_bench {
namespace {

using std::chrono::nanoseconds;

/// A player sends 6.6 kB/s, in one datagram on each tick.
constexpr std::size_t input_size = 220;
constexpr nanoseconds tick_time = nanoseconds(std::chrono::seconds(1)) / core::ticks_per_second;

/// A host or a player, with a loopback address of its own so that the relay's default limits apply.
struct Station {
    platform::UdpSocket socket;
    nanoseconds phase; ///< When it sends within each tick.
    Game game;
    std::optional<relay::Registration> registration;
    std::optional<relay::Call> call;
    std::vector<const Station*> peers;

    /// Returns when the kernel queued the datagram that was last read. Using that time keeps this program's
    /// own delay in reading out of the result.
    nanoseconds arrival() const {
        timespec stamp{};
        SKERRY_ASSERT(ioctl(static_cast<int>(socket.handle()), SIOCGSTAMPNS, &stamp) == 0);
        return std::chrono::seconds(stamp.tv_sec) + nanoseconds(stamp.tv_nsec);
    }

    template <typename End>
    void drain(End& end, Trips& trips) const {
        std::array<std::uint8_t, relay::max_datagram> buffer{};
        while (const auto received = socket.receive(buffer)) {
            ByteView payload = ByteView(buffer).first(received->size);
            if (received->from == end.relay_address()) {
                const auto event = end.receive(received->from, payload, Clock::now());
                const auto* const forwarded = std::get_if<relay::Forwarded>(&event);
                payload = forwarded != nullptr ? forwarded->payload : ByteView{};
            }
            if (nanoseconds::rep sent = 0; payload.size() >= sizeof sent) {
                std::memcpy(&sent, payload.data(), sizeof sent);
                trips.times.push_back(arrival() - nanoseconds(sent));
            }
        }
        end.update(Clock::now());
    }

    /// Returns whether the relay has taken this station.
    bool pump(Trips& trips) {
        call ? drain(*call, trips) : drain(*registration, trips);
        return (call ? call->status() : registration->status()) == relay::Status::ready;
    }

    void send_tick(Way way, Trips& trips) const {
        Bytes payload(call ? input_size : game.datagram_size);
        for (const Station* const peer : peers) {
            for (int count = 0; count < (call ? 1 : game.datagrams); ++count) {
                const nanoseconds::rep now =
                    nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
                std::memcpy(payload.data(), &now, sizeof now);
                if (way == Way::direct) {
                    std::ignore = socket.send(peer->socket.address(), payload);
                } else if (call) {
                    call->forward(payload);
                } else {
                    registration->forward(peer->call->session(), payload);
                }
                ++trips.sent;
                trips.bytes += payload.size();
            }
        }
    }
};

std::deque<Station> stations_for(const std::vector<Game>& games, const net::Address& relay) {
    std::deque<Station> stations;
    Random random{1};
    const auto add = [&](const Game& game) -> Station& {
        const net::Ip ip(127, 0, static_cast<std::uint8_t>(stations.size() + 1), 1);
        return stations.emplace_back(Station{std::move(*platform::UdpSocket::open({ip, 0})),
                                             nanoseconds(random.below(tick_time.count())), game});
    };
    const auto sender_of = [](const Station& station) {
        return [socket = &station.socket](const net::Address& to, ByteView bytes) {
            std::ignore = socket->send(to, bytes);
        };
    };
    for (const Game& game : games) {
        const net::Identity key = net::Identity::fresh();
        const std::vector secrets{net::Secret::random()};
        Station& host = add(game);
        host.registration.emplace(std::vector{relay}, key, sender_of(host)).set_secrets(secrets);
        for (int count = 0; count < game.players; ++count) {
            Station& player = add(game);
            player.call.emplace(relay, net::Fingerprint::of(key.public_key()), secrets, sender_of(player));
            player.peers.push_back(&host);
            host.peers.push_back(&player);
        }
    }
    return stations;
}

} // namespace

Trips play(const std::vector<Game>& games, const net::Address& relay, Way way, int seconds) {
    std::deque<Station> stations = stations_for(games, relay);
    std::multimap<nanoseconds, Station*> order;
    for (Station& station : stations) {
        order.emplace(station.phase, &station);
    }
    Trips trips;
    const auto pump_all = [&] {
        return std::ranges::count_if(stations, [&](Station& station) { return !station.pump(trips); }) == 0;
    };
    if (!test::eventually(pump_all, 20)) {
        throw std::runtime_error("the relay did not take every host and player");
    }
    // The kernel stamps a socket's datagrams only once it has been asked for a stamp.
    for (const Station& station : stations) {
        timespec stamp{};
        ioctl(static_cast<int>(station.socket.handle()), SIOCGSTAMPNS, &stamp);
    }
    core::Time tick = Clock::now() + Milliseconds{100};
    for (int count = 0; count < seconds * core::ticks_per_second; ++count, tick += tick_time) {
        for (const auto& [phase, station] : order) {
            std::this_thread::sleep_until(tick + phase);
            station->send_tick(way, trips);
            station->pump(trips);
        }
    }
    std::this_thread::sleep_for(Milliseconds{500});
    pump_all();
    return trips;
}

} // namespace skerry::relay_bench
