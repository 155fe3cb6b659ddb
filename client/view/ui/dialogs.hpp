#pragma once

#include "client/view/draw/canvas.hpp"
#include "client/view/settings.hpp"

// The screens around the game. Each only asks: it gives the player's choice, and the app acts on it.

namespace skerry::view {

enum class Choice : std::uint8_t {
    none,
    host,
    join,
    rejoin,
    try_again,
    captures,
    friends,
    settings,
    resume,
    leave,
    quit,
    end_game
};

/// An island under the title. It clears the canvas first.
void draw_backdrop(Canvas& canvas, Point size, double seconds);

Choice ask_at_start(Settings& settings, std::string& invite, const std::string& notice);
Choice ask_while_waiting(const std::string& doing);
Choice ask_after_error(const std::string& message);
/// `invite` is empty unless this window hosts.
Choice ask_in_menu(const std::string& invite, std::int32_t haul);
Choice ask_before_ending(std::size_t friends);

} // namespace skerry::view
