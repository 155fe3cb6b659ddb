#pragma once

#include "server/host/game.hpp"
#include "server/host/outbox.hpp"
#include "server/host/rate_limit.hpp"
#include "shared/net/handshake.hpp"
#include "shared/net/key_log.hpp"

#include <map>

namespace skerry::host {

/// Stands between the network and the game. The game hears nothing of a peer until it has proved the secret,
/// and after that only what it has sealed.
class Door final : public Outbox {
public:
    Door(net::Transport transport, const net::Secret& secret, net::KeyLog key_log)
        : transport_(std::move(transport)), secret_(secret), key_log_(std::move(key_log)) {}

    /// Passes on what has arrived, and sends what is queued.
    void service(net::Time now, Game& game);
    /// Refuses everyone, now and from now on.
    void shut();

    void send(net::PeerId peer, net::Channel channel, net::ByteView message) override;
    void refuse(net::PeerId peer, const net::Ending& refusal) override;

    const net::Transport& transport() const { return transport_; }

private:
    /// A peer that is connected and has not been refused. It has neither of these until its Hello.
    struct Caller {
        std::optional<net::ServerHandshake> handshake;
        std::optional<net::Seal> seal; ///< Once it has proved the secret.
    };

    void receive(const net::TransportEvent& event, Game& game);
    void greet(net::PeerId peer, Caller& caller, net::ByteView hello);
    void check_proof(net::PeerId peer, Caller& caller, net::ByteView proof, Game& game);
    void turn_away(net::PeerId peer, const net::Ending& refusal);
    void close(net::PeerId peer);

    net::Transport transport_;
    net::Secret secret_;
    net::KeyLog key_log_;
    std::map<net::PeerId, Caller> callers_;
    net::Time now_;
    bool shut_ = false;

    /// Anyone can be turned away as often as they like, so the log counts what it has no room for.
    RateLimit log_limit_{std::chrono::seconds(10), 10};
    std::size_t unlogged_ = 0;
};

} // namespace skerry::host
