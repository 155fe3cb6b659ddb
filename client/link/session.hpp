#pragma once

#include "client/link/prediction.hpp"
#include "client/link/viewer.hpp"

#include <span>

namespace skerry::link {

/// The client's game logic for one connection. It turns the server's messages and the player's controls into
/// a View and the messages to send back. It has no socket or clock, so tests can run it in virtual time.
class Session {
public:
    /// Returns the messages to send. Link::update describes `controls`.
    std::vector<net::Message> update(Time now, world::Input controls, std::span<const net::Message> arrived,
                                     View& view);

private:
    Viewer viewer_;
    InputStream inputs_;
    Predictor predictor_;
    std::optional<Time> last_update_;
    double unreported_ticks_ = 0;
};

} // namespace skerry::link
