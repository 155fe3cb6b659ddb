#pragma once

#include "shared/replica/messages.hpp"

#include <deque>
#include <optional>

namespace skerry::link {

/// Turns controls sampled at any rate into one numbered input a tick, and keeps those not yet applied.
class InputStream {
public:
    /// The player has held `controls` for `ticks`. Gives the message to send if an input fell due.
    std::optional<replica::Inputs> hold(const world::Input& controls, double ticks);
    /// Forgets the inputs up to that one, and gives it if it was still kept.
    std::optional<world::Input> confirm(std::uint32_t sequence);

    /// Oldest first.
    const std::deque<world::Input>& unconfirmed() const { return unconfirmed_; }
    /// The input being gathered, as it would be if the rest of its tick were like the part so far.
    world::Input gathering() const;
    std::uint32_t gathering_sequence() const { return next_sequence_; }
    /// How much of that tick has passed, from 0 to 1.
    double progress() const { return progress_; }

private:
    void press(const world::Input& controls);
    void gather(const world::Input& controls, double ticks);
    void close_input();

    world::Input pressed_;
    double walked_x_ = 0;
    double walked_y_ = 0;
    double progress_ = 0;
    std::int32_t ready_presses_ = 0;
    std::deque<world::Input> unconfirmed_;
    std::uint32_t next_sequence_ = 1;
};

} // namespace skerry::link
