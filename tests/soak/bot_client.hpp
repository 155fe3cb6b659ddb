#pragma once

#include "client/link/session.hpp"
#include "shared/brain/brain.hpp"
#include "shared/replica/messages/decoder.hpp"
#include "tests/harness/lossy_path.hpp"

namespace skerry::soak {

using test::LinkConditions;
using test::LossyPath;

/// The server's state on each of the latest ticks.
using RecentStates = std::map<Ticks, replica::State>;

/// Counts what the clients went through, to prove that the soak exercised the game.
struct ClientCounts {
    std::uint64_t ticks_played = 0;
    std::uint64_t plain_blocks = 0;
    std::uint64_t packed_blocks = 0;
    std::uint64_t resumes = 0;
    std::uint64_t hits_dealt = 0;
    std::uint64_t hits_taken = 0;
};

/// One connection of the soak: a bot that plays through a real Session, over a lossy path in each direction.
class BotClient {
public:
    explicit BotClient(Random& random);

    /// Plays for a tick, and checks each page that arrives against the server's real state.
    void tick(Ticks now, const RecentStates& states, ClientCounts& client_counts);
    /// Nothing gets through either way until then.
    void cut_off_until(Ticks tick) { cut_off_until_ = tick; }

    void to_client(Ticks now, net::Message message);
    std::vector<net::Message> from_client(Ticks now) { return up_.take_due(now); }

private:
    void check(const net::Message& message, const RecentStates& states, ClientCounts& client_counts);
    void post(LossyPath& path, Ticks now, net::Message message) const;
    void chatter(Ticks now);

    Random random_;
    LinkConditions conditions_;
    LossyPath down_;
    LossyPath up_;
    Ticks cut_off_until_;
    link::Session session_;
    link::View view_;
    brain::Brain brain_;
    replica::Decoder decoder_; ///< Decodes the same messages as the session, for checking.
};

} // namespace skerry::soak
