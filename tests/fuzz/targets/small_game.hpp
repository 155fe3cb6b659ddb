#pragma once

#include "server/content/load.hpp"
#include "server/host/game.hpp"

namespace skerry::fuzz {

/// The least of the bundled data that makes a fight, with a land of a few tiles. It loads many times faster.
const content::DataFiles& small_data();

/// A real game on that data, with one client, who is a second's walk from the guards.
class SmallGame : private host::Outbox {
public:
    /// With a folder, it records itself there.
    explicit SmallGame(const std::filesystem::path& capture_dir = {});

    /// Runs a tick, with that message from the client before it. Gives what the client was sent.
    std::vector<net::Message> tick(net::ByteView message);
    bool refused() const { return refused_; }
    host::Game& game() { return game_; }

private:
    void send(net::PeerId peer, net::Channel channel, net::ByteView message) override;
    void refuse(net::PeerId peer, const net::Ending& refusal) override;

    std::vector<net::Message> sent_;
    bool refused_ = false;
    net::Time now_;
    host::Game game_;
};

/// What the two ends say while the client walks at the guards and strikes.
struct Conversation {
    std::vector<net::Bytes> from_client;
    std::vector<net::Message> from_server;
};
Conversation play(SmallGame& small, Ticks length);

} // namespace skerry::fuzz
