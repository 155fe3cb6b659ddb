#pragma once

#include "client/link/input_stream.hpp"
#include "client/link/picture.hpp"

namespace skerry::link {

/// Shows one's own character where the server will have it: its confirmed motion, walked on by the inputs
/// that are still on their way.
class Predictor {
public:
    /// Replaces the character in the view. `controls` have been held for `ticks` since the last call.
    void predict(View& view, const replica::Player& confirmed, const InputStream& inputs,
                 const world::Input& controls, double ticks);

private:
    Vec2 smooth(Vec2 predicted, Vec2 velocity, double ticks);

    std::optional<Vec2> shown_at_;
    const world::Catalogue* catalogue_ = nullptr; ///< That of the map which `shown_at_` is on.
    std::uint32_t unannounced_ = 1;               ///< The first input that may still be told in View::began.
};

} // namespace skerry::link
