#pragma once

#include <cstdint>

namespace skerry::view {

/// What the player has asked for in one of the screens round the game. App acts on it.
enum class Choice : std::uint8_t {
    none,
    carry_on, ///< Host the world that was last hosted.
    worlds,
    host,
    invite,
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

/// Remembers the last button of a dialog that was pressed.
struct Chosen {
    Choice choice = Choice::none;

    void when(bool pressed, Choice meant) { choice = pressed ? meant : choice; }
};

} // namespace skerry::view
