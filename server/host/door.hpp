#pragma once

#include "server/host/admissions.hpp"
#include "server/host/door_log.hpp"
#include "server/host/game.hpp"
#include "server/host/key_log_writer.hpp"
#include "server/host/outbox.hpp"
#include "server/host/readings.hpp"
#include "shared/net/handshake.hpp"

#include <map>
#include <set>

namespace skerry::host {

/// Stands between the network and the game. The game hears nothing of a peer until it has proved the secret,
/// and after that only what it has sealed.
class Door final : public Outbox {
public:
    Door(net::Transport transport, Admissions admissions, net::KeyLog key_log);

    /// Passes on what has arrived, and sends what is queued, a rotated secret included.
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
    /// A peer that has proved the secret.
    struct Member {
        net::Seal seal;
        net::RotationSeal rotations;
        Admission admission;
    };

    /// A peer that is connected and has not been refused.
    struct Caller {
        std::vector<net::Bytes> unread; ///< Messages of the handshake that wait for their turn.
        std::optional<net::ServerHandshake> handshake;
        std::optional<Member> member;
    };

    void receive(const net::TransportEvent& event, Game& game);
    void open(const net::TransportEvent& event, net::Seal& seal, Game& game);
    void shake_hands(Game& game);
    void greet(net::PeerId peer, Caller& caller, net::ByteView hello);
    void check_proof(net::PeerId peer, Caller& caller, net::ByteView proof, Game& game);
    void notice_rotation(const Game& game);
    void send_secret(net::PeerId peer, Member& member);
    void turn_away(net::PeerId peer, const net::Ending& refusal);
    void close(net::PeerId peer);

    net::Transport transport_;
    Admissions admissions_;
    std::unique_ptr<KeyLogWriter> key_log_; ///< Null unless one was asked for.
    DoorLog log_;
    std::map<net::PeerId, Caller> callers_;
    std::set<net::PeerId> unread_; ///< Those with messages that wait, oldest first. Some may have gone.
    net::Secret announced_;
    /// Who had a seat at the last rotation. Any that missed the secret is sent it on coming back to that
    /// seat.
    std::set<net::PublicKey> owed_secret_;
    Traffic traffic_; ///< But for the bytes, which the transport counts.
    net::Time now_;
    bool shut_ = false;
};

} // namespace skerry::host
