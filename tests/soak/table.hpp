#pragma once

#include "server/host/game.hpp"
#include "tests/soak/visit.hpp"

namespace skerry::soak {

/// What was done to the game.
struct Doings {
    std::uint64_t joins = 0;
    std::uint64_t turned_away = 0;
    std::uint64_t replaced = 0;
    std::uint64_t quits = 0;
    std::uint64_t crashes = 0;
    std::uint64_t outages = 0;
    std::uint64_t reloads = 0;
    std::uint64_t dockings = 0;
    Ticks seated; ///< The ticks on which any seat was taken or held.
};

/// The real game with its save and its captures, six friends who come and go at its four seats, and a host
/// who meddles.
class Table : private host::Outbox {
public:
    Table(const host::Settings& settings, std::uint64_t seed);

    void tick();
    /// Everybody vanishes, and so all that their connections held should be freed.
    void clear();
    /// Completes the capture, and checks the save.
    void finish();

    Doings doings;
    Experience experience;

private:
    struct Friend {
        net::PublicKey identity{};
        net::PeerId peer = net::PeerId::none;
        Ticks next_move;
    };

    void send(net::PeerId peer, net::Channel channel, net::ByteView message) override;
    void refuse(net::PeerId peer, const net::Ending& refusal) override;

    void move(Friend& who);
    void connect(Friend& who);
    void meddle();
    void check_world();

    host::Stage stage_;
    Random random_;
    Ticks now_;
    std::array<Friend, 6> friends_;
    std::map<net::PeerId, Visit> visits_;
    std::uint64_t peers_so_far_ = 0;
    Truths truths_;
    host::Storage storage_;
    host::Game game_;
};

} // namespace skerry::soak
