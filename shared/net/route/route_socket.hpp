#pragma once

#include "shared/net/route/route.hpp"
#include "shared/platform/udp_socket.hpp"
#include "shared/relay/call.hpp"
#include "shared/relay/registration.hpp"

#include <list>

namespace skerry::net {

/// The socket layer under ENet: one UDP socket that sends and receives by routes, whether they are IPv4, IPv6
/// or relayed. A relay is spoken to from this same socket, so the address that it sees is one to punch to.
class RouteSocket {
public:
    struct Arrival {
        Route route;
        ByteView payload; ///< This is empty if the datagram was only for the socket layer, or was useless.
    };

    /// A friend's call through one address of a relay.
    struct RelayCall {
        relay::Call call;
        std::optional<Address> host; ///< The address at which the relay last saw the host.
    };

    /// A listener replies from the address that it was asked at. A client must not do so, or it could not
    /// follow a change of its own address.
    RouteSocket(platform::UdpSocket socket, bool is_listener);
    /// Tells the relay, if there is one, that this end has gone.
    ~RouteSocket();
    RouteSocket(const RouteSocket&) = delete;
    RouteSocket& operator=(const RouteSocket&) = delete;

    /// Reads one datagram into the buffer. Returns nothing if none is waiting.
    std::optional<Arrival> receive(std::span<std::uint8_t> buffer, Time now);
    void send(const Route& route, ByteView payload);
    /// Returns the size of the IP packet in which `send` would carry the payload.
    std::size_t packet_size(const Route& route, ByteView payload) const;
    /// Sends a datagram that means nothing, and returns the system's complaint if it has one.
    std::error_code try_sending_to(const Address& address) const;
    /// Sends whatever is due to the relay, and the remaining punches.
    void update(Time now);

    /// Registers a host with one relay, in place of any earlier registration.
    void register_with(std::vector<Address> addresses, const Identity& server);
    /// These are null unless the host has a relay.
    relay::Registration* registration() { return registration_ ? &*registration_ : nullptr; }
    const relay::Registration* registration() const { return registration_ ? &*registration_ : nullptr; }

    void call(const Address& address, const Fingerprint& server, std::vector<Secret> secrets);
    std::list<RelayCall>& calls() { return calls_; }
    const std::list<RelayCall>& calls() const { return calls_; }

    /// Returns the other end's address for logs and limits. For a relayed friend that is the address which
    /// the relay gave, or else the relay's own.
    Address origin_of(const Route& route) const;

    const platform::UdpSocket& udp() const { return socket_; }
    /// These count whole UDP payloads.
    std::uint64_t bytes_sent() const { return bytes_sent_; }
    std::uint64_t bytes_received() const { return bytes_received_; }

private:
    /// A friend whom the relay has introduced to this host.
    struct Caller {
        relay::Introduction introduction;
        int punches_left = 0;
        Time punch_at;
    };

    void send_directly(const Address& to, ByteView datagram, const Ip& from = {});
    relay::Send sender();
    std::optional<relay::Forwarded> receive_from_relay(const Address& from, ByteView datagram, Time now);
    void welcome(const relay::Introduction& introduction, Time now);
    void punch_due(Time now);

    platform::UdpSocket socket_;
    bool is_listener_;
    std::uint64_t bytes_sent_ = 0;
    std::uint64_t bytes_received_ = 0;
    std::optional<relay::Registration> registration_;
    std::vector<Caller> callers_; ///< Oldest first.
    core::RateLimit punch_limit_ = core::per_second(200, 200);
    std::list<RelayCall> calls_;
};

} // namespace skerry::net
