#pragma once

#include "client/bot/mind.hpp"
#include "client/link/session.hpp"
#include "shared/replica/decoder.hpp"
#include "tests/soak/path.hpp"

namespace skerry::soak {

/// The server's state on each of the latest ticks.
using Truths = std::map<Ticks, replica::State>;

/// What the clients went through, to show that the soak was no idle one.
struct Experience {
    std::uint64_t ticks_played = 0;
    std::uint64_t plain_blocks = 0;
    std::uint64_t packed_blocks = 0;
    std::uint64_t resumes = 0;
    std::uint64_t hits_dealt = 0;
    std::uint64_t hits_taken = 0;
};

/// One connection: a bot's mind on a real session, at the far end of two bad paths.
class Visit {
public:
    explicit Visit(Random& random);

    /// Plays for a tick, and checks each page that arrives against the truth.
    void tick(Ticks now, const Truths& truths, Experience& experience);
    /// Nothing gets through either way until then.
    void cut_off_until(Ticks tick) { cut_off_until_ = tick; }

    void to_client(Ticks now, net::Message message);
    std::vector<net::Message> from_client(Ticks now) { return up_.take_due(now); }

private:
    void check(const net::Message& message, const Truths& truths, Experience& experience);
    void post(Path& path, Ticks now, net::Message message) const;
    void chatter(Ticks now);

    Random random_;
    Weather weather_;
    Path down_;
    Path up_;
    Ticks cut_off_until_;
    link::Session session_;
    link::View view_;
    bot::Mind mind_;
    replica::Decoder witness_; ///< Hears all that the session does.
};

} // namespace skerry::soak
