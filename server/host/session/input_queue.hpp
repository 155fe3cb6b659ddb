#pragma once

#include "server/sim/tick_input.hpp"
#include "shared/replica/messages/messages.hpp"

#include <cstdint>
#include <map>
#include <vector>

namespace skerry::host {

/// Holds one connection's inputs between their arrival and the tick that applies them.
///
/// Each input is applied at most once, and in order. Every tick earns credit for one input, and unused credit
/// is saved up. So late inputs catch up at once, while a client that sends faster gains nothing.
class InputQueue {
public:
    /// This bounds how far a client that saves up its inputs can jump in one tick.
    static constexpr std::int32_t max_catch_up = 15;
    static constexpr std::size_t max_backlog = 32;

    void receive(const replica::Inputs& inputs);
    /// Call this once a tick. It adds that tick's inputs to `applied`.
    void release(Seat seat, std::vector<sim::SeatInput>& applied);

    /// Returns the sequence number of the last input released, or 0 before the first.
    std::uint32_t last_applied() const { return last_applied_; }

private:
    void keep_newest(std::size_t count);

    std::map<std::uint32_t, world::Input> waiting_;
    std::uint32_t last_applied_ = 0;
    std::uint32_t last_discarded_ = 0;
    std::int32_t credit_ = 0;
    Ticks backed_up_for_;
};

} // namespace skerry::host
