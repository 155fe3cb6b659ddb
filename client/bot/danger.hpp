#pragma once

#include "client/link/view.hpp"

#include <optional>

namespace skerry::bot {

struct Threat {
    Ticks in;
    bool interruptible = false;
};

/// The first thing on screen that will hit one who stays there. Like a person, a bot overlooks a few.
std::optional<Threat> threat_at(const link::View& view, Vec2 at);

/// The offset of about that length which leads to the safest place, and among equals nearest to `wish`.
Vec2 way_out(const link::View& view, Vec2 from, Length distance, Vec2 wish);

} // namespace skerry::bot
