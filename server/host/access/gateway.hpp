#pragma once

#include "server/host/access/access_list.hpp"
#include "server/host/session/game.hpp"
#include "server/host/telemetry/metrics.hpp"
#include "shared/core/worker.hpp"
#include "shared/net/secure/handshake.hpp"
#include "shared/net/secure/key_log.hpp"

#include <map>
#include <set>

namespace skerry::host {

/// Logs refused peers and floods. Strangers can come as often as they like, so past a rate it only counts.
class GatewayLog {
public:
    /// This many a second is a flood. It is about twice what it takes to fill every seat at once.
    static constexpr std::uint64_t flood_datagrams = 1000;

    void turned_away(core::Time now, const net::Address& address, const net::ConnectionEnd& refusal);
    /// Call this often. It reports floods, an overflowing socket, and the refusals that were only counted.
    void update(core::Time now, const net::Transport& transport);

private:
    core::RateLimit refusal_limit_{std::chrono::seconds(10), 10};
    std::size_t unlogged_ = 0;

    core::RateLimit flood_limit_{std::chrono::minutes(1), 1};
    core::Time second_began_;
    std::uint64_t strays_before_ = 0;
    bool buffer_reported_ = false;
};

/// Authenticates peers and encrypts their traffic. The game learns of a peer only once it has proved the
/// invite's secret, and then receives only those of its messages that decrypt.
class Gateway final : public Outbox {
public:
    Gateway(net::Transport transport, AccessControl access_control, net::KeyLog key_log);
    ~Gateway() override;

    /// Passes arrived messages to the game, and sends what is queued, including a newly rotated secret.
    void service(core::Time now, Game& game);
    /// Registers with the relay that has these addresses, in place of any other, and stays registered.
    void use_relay(std::vector<net::Address> addresses);
    /// Refuses everyone, now and from now on.
    void shut();
    /// Disconnects everyone without a refusal, so that their clients reconnect. The game is not told.
    void hang_up_all();

    void send(net::PeerId peer, net::Channel channel, ByteView message) override;
    void refuse(net::PeerId peer, const net::ConnectionEnd& refusal) override;
    std::optional<std::uint64_t> bytes_sent_to(net::PeerId peer) const override {
        return transport_.bytes_sent_to(peer);
    }
    void allow(net::PeerId peer, std::uint64_t bytes) override { transport_.allow(peer, bytes); }

    const net::Transport& transport() const { return transport_; }
    AccessControl& access_control() { return access_control_; }
    Traffic traffic() const;

private:
    /// A peer that has proved the secret.
    struct Authenticated {
        net::Seal seal;
        net::RotationSeal rotations;
        Admission admission;
    };

    /// A peer that is connected and has not been refused.
    struct Peer {
        std::vector<Bytes> unread; ///< Handshake messages that wait for their turn.
        std::optional<net::ServerHandshake> handshake;
        std::optional<Authenticated> member;
    };

    void receive(const net::TransportEvent& event, Game& game);
    void receive_sealed(const net::TransportEvent& event, net::Seal& seal, Game& game);
    void advance_handshakes(Game& game);
    void greet(net::PeerId peer, Peer& state, ByteView hello);
    void check_proof(net::PeerId peer, Peer& state, ByteView proof, Game& game);
    void update_registration();
    void notice_rotation(const Game& game);
    void send_secret(net::PeerId peer, Authenticated& member);
    void turn_away(net::PeerId peer, const net::ConnectionEnd& refusal);
    void close(net::PeerId peer);

    net::Transport transport_;
    AccessControl access_control_;
    net::KeyLog key_log_;
    std::optional<core::Worker> key_log_worker_; ///< It writes the key log, so that no disk holds up a tick.
    GatewayLog log_;
    std::map<net::PeerId, Peer> peers_;
    std::set<net::PeerId> unread_; ///< The peers that have unread messages, oldest first. Some may have gone.
    net::Secret announced_;
    /// The identities that were seated at the last rotation. One that missed the new secret is sent it on
    /// coming back to its seat.
    std::set<net::PublicKey> owed_secret_;
    std::vector<net::Address> relay_addresses_;
    net::PublicKey registered_key_{};
    Traffic traffic_; ///< The transport counts the bytes, and this counts the rest.
    core::Time now_;
    bool shut_ = false;
};

} // namespace skerry::host
