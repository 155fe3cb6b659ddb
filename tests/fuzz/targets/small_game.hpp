#pragma once

#include "server/content/load.hpp"
#include "server/host/session/game.hpp"

namespace skerry::fuzz {

/// Returns the least bundled data that makes a fight, on a tiny land. It loads far faster than all the data.
const document::DataFiles& small_data();

/// A real game on that data, with one client, who is a second's walk from the guards.
class SmallGame : private host::Outbox {
public:
    /// If `capture_dir` is given, the game records itself there.
    explicit SmallGame(const std::filesystem::path& capture_dir = {});

    /// Runs a tick, with that message from the client before it. Gives what the client was sent.
    std::vector<net::Message> tick(ByteView message);
    bool refused() const { return refused_; }
    host::Game& game() { return game_; }

private:
    void send(net::PeerId peer, net::Channel channel, ByteView message) override;
    void refuse(net::PeerId peer, const net::ConnectionEnd& refusal) override;

    std::vector<net::Message> sent_;
    bool refused_ = false;
    core::Time now_;
    host::Game game_;
};

/// The messages that both ends send while the client walks at the guards and strikes.
struct Conversation {
    std::vector<Bytes> from_client;
    std::vector<net::Message> from_server;
};
Conversation play(SmallGame& small, Ticks length);

} // namespace skerry::fuzz
