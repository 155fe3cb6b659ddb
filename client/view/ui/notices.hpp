#pragma once

#include "client/link/view.hpp"
#include "client/view/input/controls.hpp"

// The small panels that stand beside the fight.

namespace skerry::view {

/// The goal, and the controls as they are bound.
void show_hint(const Controls& controls);
void show_network(const link::View& view);
void show_reconnecting(const link::View& view);
/// Why `--record` has stopped.
void show_recording_stopped(const std::string& warning);
/// Gives true once the host has copied the invite or put the panel away.
bool show_invite_offer(const std::string& invite, const std::string& reach);
/// Gives true if it was pressed.
bool copy_invite_button(const std::string& invite, int parts = 1);

} // namespace skerry::view
