#pragma once

#include "shared/brain/attention.hpp"
#include "shared/brain/task.hpp"

namespace skerry::brain {

/// Returns a safe offset to walk by in place of `destination`, and dodges if it is too late to walk.
Vec2 evade(const WorldView& view, const Dangers& dangers, const ShownPlayer& me, Vec2 destination,
           world::Input& input);

} // namespace skerry::brain
