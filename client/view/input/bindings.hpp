#pragma once

#include "shared/core/ids.hpp"

#include <cstdint>
#include <span>
#include <string>

namespace skerry::view {

/// Everything that a button can be bound to.
enum class Action : std::uint8_t {
    up,
    down,
    left,
    right,
    strike,
    dodge,
    cast,
    next_technique,
    previous_technique,
    technique_1,
    technique_2,
    technique_3,
    technique_4,
    technique_5,
    technique_6,
    technique_7,
    technique_8,
    ready,
    chat,
    menu,
    help,
    network,
    inspector,
    interact,
    map,
    scoreboard,
    ping
};
constexpr auto names_of(Action /*tag*/) {
    return core::names("up", "down", "left", "right", "strike", "dodge", "cast", "next_technique",
                       "previous_technique", "technique_1", "technique_2", "technique_3", "technique_4",
                       "technique_5", "technique_6", "technique_7", "technique_8", "ready", "chat", "menu",
                       "help", "network", "inspector", "interact", "map", "scoreboard", "ping");
}

constexpr Action technique_action(std::size_t index) {
    return static_cast<Action>(index_of(Action::technique_1) + index);
}

enum class Device : std::uint8_t { none, key, mouse, wheel, pad, trigger };
constexpr auto names_of(Device /*tag*/) {
    return core::names("none", "key", "mouse", "wheel", "pad", "trigger");
}

/// Anything that can be pressed. Keys are identified by scancode, which is the same place in any layout.
struct Button {
    Device device = Device::none;
    int code = 0; ///< SDL's code for the button. For the wheel, 1 is up and -1 is down.

    bool on_pad() const { return device == Device::pad || device == Device::trigger; }
    /// Returns the name used in the settings file: "key W", "mouse 1", "pad a".
    std::string text() const;
    static std::optional<Button> parse(const std::string& text);
    /// Returns the name shown to the player. A key is named according to the player's own layout.
    std::string label() const;

    bool operator==(const Button&) const = default;
};

/// Maps actions to buttons. Each action has one button on the keyboard or mouse, and one on the gamepad.
class Bindings {
public:
    static Bindings defaults();

    Button button(Action action, bool on_pad) const { return (on_pad ? pad_ : keyboard_)[index_of(action)]; }
    std::optional<Action> action(Button pressed) const;
    /// If another action had that button, the two swap buttons, so that no button does two things.
    void bind(Action wanted, Button pressed);
    /// A settings file from an earlier release may give away the buttons of actions that it does not know.
    /// This finds a free button for each such action that is not among the file's `chosen` ones.
    void place_later_actions(std::span<const Action> chosen, bool on_pad);

    bool operator==(const Bindings&) const = default;

private:
    std::array<Button, count_of<Action>> keyboard_{};
    std::array<Button, count_of<Action>> pad_{};
};

} // namespace skerry::view
