#pragma once

#include "client/view/settings.hpp"
#include "client/view/ui/choice.hpp"
#include "client/view/worlds.hpp"

// The screens that lead into a game. Each is called once a frame.

namespace skerry::view {

/// `last_world` is the one that Continue would host, or null.
Choice ask_at_start(Settings& settings, const SavedWorld* last_world, const std::string& notice);
/// A gamepad cannot type, so with `on_pad` the box does not take the keyboard.
Choice ask_for_invite(std::string& invite, const std::string& notice, bool on_pad);

/// The screen on which a host picks a world, or names a new one, and its difficulty.
class WorldPicker {
public:
    WorldPicker() = default;
    WorldPicker(std::vector<SavedWorld> worlds, std::string_view last_hosted);

    /// Returns Choice::host when `choice` is to be hosted.
    Choice show();
    WorldChoice choice() const;

private:
    void pick(std::size_t index);
    bool is_new() const { return picked_ == worlds_.size(); }
    void list_worlds();
    void ask_difficulty();
    /// Returns why the choice cannot be hosted, or an empty string.
    std::string objection() const;

    std::vector<SavedWorld> worlds_;
    std::size_t picked_ = 0; ///< One past the saved worlds is a new one.
    std::string new_name_;
    world::Difficulty difficulty_{};
};

} // namespace skerry::view
