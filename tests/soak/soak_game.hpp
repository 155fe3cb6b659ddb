#pragma once

#include "server/host/session/game.hpp"
#include "tests/soak/bot_client.hpp"

namespace skerry::soak {

/// Counts what was done to the server.
struct ServerCounts {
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

/// The real game with its save and its captures. Six friends come and go at its four seats, and an admin
/// reloads, departs and spawns enemies.
class SoakGame : private host::Outbox {
public:
    SoakGame(const host::Settings& settings, std::uint64_t seed);

    void tick();
    /// Disconnects everybody, after which all the memory that their connections held should be free.
    void clear();
    /// Completes the capture, and checks the save.
    void finish();

    ServerCounts server_counts;
    ClientCounts client_counts;

private:
    struct Friend {
        net::PublicKey identity{};
        net::PeerId peer = net::PeerId::none;
        Ticks next_move;
    };

    void send(net::PeerId peer, net::Channel channel, ByteView message) override;
    void refuse(net::PeerId peer, const net::ConnectionEnd& refusal) override;

    void move(Friend& who);
    void connect(Friend& who);
    void act_as_admin();
    void check_world();

    host::LoadedContent loaded_;
    Random random_;
    Ticks now_;
    std::array<Friend, 6> friends_;
    std::map<net::PeerId, BotClient> clients_;
    std::uint64_t peers_so_far_ = 0;
    RecentStates states_;
    host::Storage storage_;
    host::Game game_;
};

} // namespace skerry::soak
