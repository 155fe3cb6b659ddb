#pragma once

#include "client/link/playback.hpp"
#include "client/view/input/controls.hpp"

// The small panels that stand beside a replay.

namespace skerry::view {

void show_replay_keys(const Controls& controls);
/// What is wrong with the capture.
void show_fault(const std::string& fault);

/// The shell command that asks why that enemy did what it did on that tick.
std::string explain_command(const std::filesystem::path& file, Ticks tick, ActorId enemy);
/// Tells of an enemy that was clicked. Gives true if the camera is to follow it.
bool show_picked(const link::Playback& playback, const std::filesystem::path& file, ActorId enemy);

} // namespace skerry::view
