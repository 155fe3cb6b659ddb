#include "tests/harness/relay.hpp"

#include "shared/core/random.hpp"
#include "shared/net/invite.hpp"
#include "tests/harness/udp_socket.hpp"

#include <poll.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <thread>

namespace skerry::test {

class Relay::Impl {
public:
    /// A client is known by its port.
    using Client = std::uint16_t;

    Impl(const std::string& server_invite, const Conditions& initial)
        : invite(*net::parse_invite(server_invite)), conditions(initial),
          server_port_(invite.endpoints.front().port), randoms_{{{initial.seed}, {~initial.seed}}},
          thread_([this](const std::stop_token& stop) { run(stop); }) {}

    void deliver(Client client, const Datagram& datagram) {
        if (datagram.to_server) {
            upstream[client].send(server_port_, datagram.bytes);
        } else {
            front.send(client, datagram.bytes);
        }
    }

    const net::Invite invite;
    const UdpSocket front;

    std::mutex mutex; ///< Guards all that follows.
    Conditions conditions;
    std::map<Client, UdpSocket> upstream;
    Client newest_client = 0;
    bool blacked_out = false;
    bool recording = false;
    std::vector<Datagram> recorded;
    std::size_t largest = 0;
    std::size_t count = 0;

private:
    void run(const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            std::vector<pollfd> sockets{{front.descriptor(), POLLIN, 0}};
            Milliseconds pause{10};
            {
                const std::scoped_lock lock(mutex);
                receive();
                pause = std::min(pause, deliver_due());
                for (const auto& [client, socket] : upstream) {
                    sockets.push_back({socket.descriptor(), POLLIN, 0});
                }
            }
            poll(sockets.data(), sockets.size(), static_cast<int>(pause.count()));
        }
    }

    void receive() {
        while (auto received = front.receive()) {
            if (upstream.try_emplace(received->from_port).second) {
                newest_client = received->from_port;
            }
            carry(received->from_port, {true, std::move(received->bytes)});
        }
        for (const auto& [client, socket] : upstream) {
            while (auto received = socket.receive()) {
                carry(client, {false, std::move(received->bytes)});
            }
        }
    }

    void carry(Client client, const Datagram& datagram) {
        ++count;
        largest = std::max(largest, datagram.bytes.size());
        if (recording) {
            recorded.push_back(datagram);
        }
        // Each direction has its own generator, so the results do not depend on how the two interleave.
        Random& random = randoms_[datagram.to_server ? 0 : 1];
        if (random.chance(Ratio::from(conditions.loss)) || blacked_out) {
            return;
        }
        const int copies = random.chance(Ratio::from(conditions.duplication)) ? 2 : 1;
        const auto jitter = static_cast<std::int32_t>(conditions.jitter.count());
        for (int i = 0; i < copies; ++i) {
            const Milliseconds shift{random.in(Range<std::int32_t>{-jitter, jitter})};
            in_flight_.emplace(Clock::now() + conditions.delay + shift, std::pair(client, datagram));
        }
    }

    /// Gives the time until the next is due.
    Milliseconds deliver_due() {
        const core::Time now = Clock::now();
        for (; !in_flight_.empty(); in_flight_.erase(in_flight_.begin())) {
            const auto& [due, flight] = *in_flight_.begin();
            if (due > now) {
                return std::chrono::ceil<Milliseconds>(due - now);
            }
            if (!blacked_out) {
                deliver(flight.first, flight.second);
            }
        }
        return Milliseconds::max();
    }

    std::uint16_t server_port_;
    std::array<Random, 2> randoms_;
    std::multimap<core::Time, std::pair<Client, Datagram>> in_flight_;
    std::jthread thread_; ///< Last, so that it starts last and stops first.
};

Relay::Relay(const std::string& server_invite, const Conditions& conditions)
    : impl_(std::make_unique<Impl>(server_invite, conditions)) {}

Relay::~Relay() = default;

std::string Relay::invite() const {
    return net::Invite{{{"127.0.0.1", impl_->front.port()}}, impl_->invite.secret, impl_->invite.server}
        .text();
}

void Relay::set_conditions(const Conditions& conditions) {
    const std::scoped_lock lock(impl_->mutex);
    impl_->conditions = conditions;
}

void Relay::black_out(bool on) {
    const std::scoped_lock lock(impl_->mutex);
    impl_->blacked_out = on;
}

void Relay::change_source_ports() {
    const std::scoped_lock lock(impl_->mutex);
    // The new sockets open before the old ones close, so that none gets an old port back.
    std::map<Impl::Client, UdpSocket> fresh;
    for (const auto& [client, socket] : impl_->upstream) {
        fresh.try_emplace(client);
    }
    impl_->upstream.swap(fresh);
}

void Relay::inject(const Datagram& datagram) {
    const std::scoped_lock lock(impl_->mutex);
    SKERRY_ASSERT(impl_->newest_client != 0);
    impl_->deliver(impl_->newest_client, datagram);
}

void Relay::record() {
    const std::scoped_lock lock(impl_->mutex);
    impl_->recording = true;
}

std::vector<Datagram> Relay::recorded() const {
    const std::scoped_lock lock(impl_->mutex);
    return impl_->recorded;
}

std::size_t Relay::largest_datagram() const {
    const std::scoped_lock lock(impl_->mutex);
    return impl_->largest;
}

std::size_t Relay::datagram_count() const {
    const std::scoped_lock lock(impl_->mutex);
    return impl_->count;
}

} // namespace skerry::test
