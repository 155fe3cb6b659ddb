#pragma once

#include "server/host/admissions.hpp"
#include "server/host/game.hpp"
#include "server/host/outbox.hpp"
#include "server/host/rate_limit.hpp"
#include "server/host/readings.hpp"
#include "shared/net/handshake.hpp"
#include "shared/net/key_log.hpp"

#include <map>

namespace skerry::host {

/// Stands between the network and the game. The game hears nothing of a peer until it has proved the secret,
/// and after that only what it has sealed.
class Door final : public Outbox {
public:
    Door(net::Transport transport, Admissions admissions, net::KeyLog key_log)
        : transport_(std::move(transport)), admissions_(std::move(admissions)), key_log_(std::move(key_log)) {
    }

    /// Passes on what has arrived, and sends what is queued.
    void service(net::Time now, Game& game);
    /// Refuses everyone, now and from now on.
    void shut();
    /// Disconnects everyone with no refusal, so that clients reconnect. The game is not told.
    void hang_up_all();

    void send(net::PeerId peer, net::Channel channel, net::ByteView message) override;
    void refuse(net::PeerId peer, const net::Ending& refusal) override;

    const net::Transport& transport() const { return transport_; }
    Admissions& admissions() { return admissions_; }
    Traffic traffic() const;

private:
    /// A peer that is connected and has not been refused. It has neither of these until its Hello.
    struct Caller {
        std::optional<net::ServerHandshake> handshake;
        std::optional<net::Seal> seal; ///< Once it has proved the secret.
    };

    void receive(const net::TransportEvent& event, Game& game);
    void open(const net::TransportEvent& event, net::Seal& seal, Game& game);
    void greet(net::PeerId peer, Caller& caller, net::ByteView hello);
    void check_proof(net::PeerId peer, Caller& caller, net::ByteView proof, Game& game);
    void turn_away(net::PeerId peer, const net::Ending& refusal);
    void close(net::PeerId peer);

    net::Transport transport_;
    Admissions admissions_;
    net::KeyLog key_log_;
    std::map<net::PeerId, Caller> callers_;
    Traffic traffic_; ///< But for the bytes, which the transport counts.
    net::Time now_;
    bool shut_ = false;

    /// Anyone can be turned away as often as they like, so the log counts what it has no room for.
    RateLimit log_limit_{std::chrono::seconds(10), 10};
    std::size_t unlogged_ = 0;
};

} // namespace skerry::host
