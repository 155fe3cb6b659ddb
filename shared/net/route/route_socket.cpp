#include "shared/net/route/route_socket.hpp"

#include "shared/net/route/probe.hpp"

#include <algorithm>

namespace skerry::net {
namespace {

static_assert(max_datagram <= relay::max_payload);

/// This is enough for a full party that calls over both families, and as many again who never sit down.
constexpr std::size_t max_callers = 256;
/// One punch opens a NAT. The others are in case it is lost before it gets there.
constexpr int punches_per_introduction = 3;
constexpr Milliseconds punch_interval{150};

/// A relay must not be able to aim an end at that end's own machine or LAN, or at a whole network.
bool is_fit_to_punch(const Address& address, const Address& relay_address) {
    return address.port != 0 && address.ip.is_unicast() &&
           (!address.ip.is_private() || relay_address.ip.is_private() || relay_address.is_loopback()) &&
           (!address.is_loopback() || relay_address.is_loopback());
}

} // namespace

RouteSocket::RouteSocket(platform::UdpSocket socket, bool is_listener)
    : socket_(std::move(socket)), is_listener_(is_listener) {}

RouteSocket::~RouteSocket() {
    if (registration_) {
        registration_->leave();
    }
    for (RelayCall& each : calls_) {
        each.call.leave();
    }
}

std::optional<RouteSocket::Arrival> RouteSocket::receive(std::span<std::uint8_t> buffer, Time now) {
    const std::optional<platform::UdpSocket::Received> received = socket_.receive(buffer);
    if (!received) {
        return std::nullopt;
    }
    bytes_received_ += received->size;
    const ByteView datagram = buffer.first(received->size);
    const Route direct{received->from, is_listener_ ? received->to : Ip()};
    if (!relay::is_relay_datagram(datagram) || (!registration_ && calls_.empty())) {
        return Arrival{direct, datagram};
    }
    const std::optional<relay::Forwarded> forwarded = receive_from_relay(received->from, datagram, now);
    return forwarded ? Arrival{Route::through(forwarded->session), forwarded->payload} : Arrival{direct};
}

void RouteSocket::send(const Route& route, ByteView payload) {
    if (!route.session) {
        send_directly(route.remote, payload, route.local);
        return;
    }
    if (registration_) {
        registration_->forward(*route.session, payload);
    }
    for (const RelayCall& each : calls_) {
        if (each.call.session() == *route.session) {
            each.call.forward(payload);
        }
    }
}

std::size_t RouteSocket::packet_size(const Route& route, ByteView payload) const {
    constexpr std::size_t udp_header = 8;
    const Address next_hop = route.session && registration_ ? registration_->relay_address() : route.remote;
    return (next_hop.ip.is_v4() ? 20 : 40) + udp_header + (route.session ? relay::header_size : 0) +
           payload.size();
}

std::error_code RouteSocket::try_sending_to(const Address& address) const {
    return socket_.send(address, punch_datagram);
}

void RouteSocket::update(Time now) {
    if (registration_) {
        registration_->update(now);
        punch_due(now);
    }
    for (RelayCall& each : calls_) {
        each.call.update(now);
    }
}

void RouteSocket::register_with(std::vector<Address> addresses, const Identity& server) {
    if (registration_) {
        registration_->leave();
    }
    registration_.emplace(std::move(addresses), server, sender());
}

void RouteSocket::call(const Address& address, const Fingerprint& server, std::vector<Secret> secrets) {
    calls_.push_back({relay::Call(address, server, std::move(secrets), sender())});
}

Address RouteSocket::origin_of(const Route& route) const {
    if (!route.session || !registration_) {
        return route.remote;
    }
    const auto caller = std::ranges::find(callers_, *route.session,
                                          [](const Caller& each) { return each.introduction.session; });
    return caller == callers_.end() ? registration_->relay_address() : caller->introduction.address;
}

// A datagram that cannot be sent counts as lost, since every layer above copes with loss.
void RouteSocket::send_directly(const Address& to, ByteView datagram, const Ip& from) {
    const std::error_code error = socket_.send(to, datagram, from);
    bytes_sent_ += error ? 0 : datagram.size();
}

relay::Send RouteSocket::sender() {
    return [this](const Address& to, ByteView datagram) { send_directly(to, datagram); };
}

std::optional<relay::Forwarded> RouteSocket::receive_from_relay(const Address& from, ByteView datagram,
                                                                Time now) {
    if (registration_) {
        const relay::Registration::Event event = registration_->receive(from, datagram, now);
        if (const auto* forwarded = std::get_if<relay::Forwarded>(&event)) {
            return *forwarded;
        }
        if (const auto* introduction = std::get_if<relay::Introduction>(&event)) {
            welcome(*introduction, now);
        }
    }
    for (RelayCall& each : calls_) {
        const relay::Call::Event event = each.call.receive(from, datagram, now);
        if (const auto* forwarded = std::get_if<relay::Forwarded>(&event)) {
            return *forwarded;
        }
        if (const auto* introduction = std::get_if<relay::Introduction>(&event);
            introduction != nullptr && is_fit_to_punch(introduction->address, from)) {
            each.host = introduction->address;
        }
    }
    return std::nullopt;
}

void RouteSocket::welcome(const relay::Introduction& introduction, Time now) {
    std::erase_if(callers_,
                  [&](const Caller& caller) { return caller.introduction.session == introduction.session; });
    if (callers_.size() == max_callers) {
        callers_.erase(callers_.begin());
    }
    const bool fit = is_fit_to_punch(introduction.address, registration_->relay_address());
    callers_.push_back({introduction, fit ? punches_per_introduction : 0, now});
    punch_due(now);
}

void RouteSocket::punch_due(Time now) {
    for (Caller& caller : callers_) {
        if (caller.punches_left > 0 && now >= caller.punch_at && punch_limit_.allows(now)) {
            send_directly(caller.introduction.address, punch_datagram);
            --caller.punches_left;
            caller.punch_at = now + punch_interval;
        }
    }
}

} // namespace skerry::net
