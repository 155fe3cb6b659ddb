#pragma once

#include "client/link/predictor.hpp"
#include "client/link/viewer.hpp"

#include <span>

namespace skerry::link {

/// Playing over one connection, apart from the connection itself: messages and controls in, a view and
/// messages out.
class Session {
public:
    /// See Link::update. Gives the messages to send.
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
