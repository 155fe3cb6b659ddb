#pragma once

#include "client/link/interpolator.hpp"
#include "shared/replica/messages/messages.hpp"

#include <deque>
#include <optional>

namespace skerry::link {

/// Turns controls that are sampled at any rate into one numbered input for each tick, and keeps the inputs
/// that the server has not yet applied.
class InputStream {
public:
    /// Notes that the player has held `controls` for `ticks`. Returns a message if an input was completed.
    std::optional<replica::Inputs> hold(const world::Input& controls, double ticks);
    /// Forgets the inputs up to `sequence`, which the server has applied. Returns the last one forgotten.
    std::optional<world::Input> confirm(std::uint32_t sequence);

    /// Returns the inputs that were sent but are not yet confirmed, oldest first.
    const std::deque<world::Input>& unconfirmed() const { return unconfirmed_; }
    /// Returns the unfinished input, as it would be if the rest of its tick were like the part so far.
    world::Input gathering() const;
    std::uint32_t gathering_sequence() const { return next_sequence_; }
    /// Returns how much of the unfinished input's tick has passed, from 0 to 1.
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

/// Client-side prediction. It shows the local player where the server will have them, by applying the
/// unconfirmed inputs to their last confirmed state.
class Predictor {
public:
    /// Replaces the local player in the view. `controls` have been held for `ticks` since the last call.
    void predict(View& view, const replica::Player& confirmed, const InputStream& inputs,
                 const world::Input& controls, double ticks);

private:
    Vec2 smooth(Vec2 predicted, Vec2 velocity, double ticks);

    std::optional<world::PlayerRules> equipped_; ///< As the latest board had them.
    std::optional<Vec2> shown_at_;
    const world::Catalogue* catalogue_ = nullptr; ///< Identifies the map that `shown_at_` is on.
    std::uint32_t unannounced_ = 1;               ///< The first input not yet reported in View::began.
};

} // namespace skerry::link
