#pragma once

#include "client/link/view.hpp"
#include "client/view/sound/synth.hpp"

namespace skerry::view {

/// Decides what is heard: each model's own sounds from the catalogue, and the game's cues.
class Cues {
public:
    /// Call once for each view.
    std::vector<Note> hear(const link::View& view, std::optional<Vec2> from = {});

private:
    Ticks heard_until_;
    std::uint64_t chat_count_ = 0;
};

} // namespace skerry::view
