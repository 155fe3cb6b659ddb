#include "client/view/input/bindings.hpp"

#include <SDL.h>

#include <algorithm>
#include <vector>

namespace skerry::view {
namespace {

/// Returns an empty string if SDL has no name for the button.
std::string code_name(Button button) {
    const auto below = [&](int count) { return button.code >= 0 && button.code < count; };
    switch (button.device) {
    case Device::key:
        return below(SDL_NUM_SCANCODES) ? SDL_GetScancodeName(static_cast<SDL_Scancode>(button.code)) : "";
    case Device::mouse: return std::to_string(button.code);
    case Device::wheel: return button.code > 0 ? "up" : "down";
    case Device::pad:
        return below(SDL_CONTROLLER_BUTTON_MAX)
                   ? SDL_GameControllerGetStringForButton(static_cast<SDL_GameControllerButton>(button.code))
                   : "";
    case Device::trigger: return button.code == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? "left" : "right";
    default: return "";
    }
}

/// Returns the first and the last code that a button of this device can have.
std::pair<int, int> codes_of(Device device) {
    switch (device) {
    case Device::key: return {1, SDL_NUM_SCANCODES - 1};
    case Device::mouse: return {1, 255};
    case Device::wheel: return {-1, 1};
    case Device::pad: return {0, SDL_CONTROLLER_BUTTON_MAX - 1};
    case Device::trigger: return {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT};
    default: return {0, -1};
    }
}

/// Returns the buttons that an action may be given when its own is taken, the handiest first.
std::vector<Button> spare_buttons(bool on_pad) {
    std::vector<Button> spares;
    if (on_pad) {
        for (int code = SDL_CONTROLLER_BUTTON_A; code <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT; ++code) {
            // The system keeps the Guide button for itself.
            if (code != SDL_CONTROLLER_BUTTON_GUIDE) {
                spares.push_back({Device::pad, code});
            }
        }
        spares.push_back({Device::trigger, SDL_CONTROLLER_AXIS_TRIGGERLEFT});
        spares.push_back({Device::trigger, SDL_CONTROLLER_AXIS_TRIGGERRIGHT});
    } else {
        for (const char letter : std::string_view("FGCVXZTBHYNJUKILOPEQRMWASD")) {
            spares.push_back({Device::key, SDL_SCANCODE_A + (letter - 'A')});
        }
    }
    return spares;
}

} // namespace

std::string Button::text() const {
    const std::string name = code_name(*this);
    return std::string(name_of(device)) + " " + (name.empty() ? "#" + std::to_string(code) : name);
}

std::optional<Button> Button::parse(const std::string& text) {
    const Device device = core::from_name<Device>(text.substr(0, text.find(' '))).value_or(Device::none);
    for (auto [code, last] = codes_of(device); code <= last; ++code) {
        if (const Button button{device, code}; SDL_strcasecmp(button.text().c_str(), text.c_str()) == 0) {
            return button;
        }
    }
    return std::nullopt;
}

std::string Button::label() const {
    constexpr auto mouse_labels = core::names("LMB", "MMB", "RMB");
    constexpr auto pad_labels = core::names("A", "B", "X", "Y", "Back", "Guide", "Start", "L3", "R3", "LB",
                                            "RB", "Up", "Down", "Left", "Right");
    const auto place = static_cast<std::size_t>(code);
    switch (device) {
    case Device::key: {
        const std::string name = SDL_GetKeyName(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(code)));
        return name.empty() ? text() : name;
    }
    case Device::mouse:
        return place - 1 < mouse_labels.size() ? std::string(mouse_labels[place - 1]) : text();
    case Device::pad: return place < pad_labels.size() ? std::string(pad_labels[place]) : text();
    case Device::trigger: return code == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? "LT" : "RT";
    case Device::wheel: return text();
    default: return "";
    }
}

Bindings Bindings::defaults() {
    using enum Action;
    Bindings bindings;
    const auto set = [&](Action action, Button keyboard, Button pad = {}) {
        bindings.keyboard_[index_of(action)] = keyboard;
        bindings.pad_[index_of(action)] = pad;
    };
    set(up, {Device::key, SDL_SCANCODE_W}, {Device::pad, SDL_CONTROLLER_BUTTON_DPAD_UP});
    set(down, {Device::key, SDL_SCANCODE_S}, {Device::pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN});
    set(left, {Device::key, SDL_SCANCODE_A}, {Device::pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT});
    set(right, {Device::key, SDL_SCANCODE_D}, {Device::pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT});
    set(strike, {Device::mouse, SDL_BUTTON_LEFT}, {Device::trigger, SDL_CONTROLLER_AXIS_TRIGGERRIGHT});
    set(dodge, {Device::key, SDL_SCANCODE_SPACE}, {Device::pad, SDL_CONTROLLER_BUTTON_A});
    set(cast, {Device::mouse, SDL_BUTTON_RIGHT}, {Device::trigger, SDL_CONTROLLER_AXIS_TRIGGERLEFT});
    set(next_technique, {Device::wheel, -1}, {Device::pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER});
    set(previous_technique, {Device::wheel, 1}, {Device::pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER});
    for (int i = 0; technique_action(i) <= technique_8; ++i) {
        set(technique_action(i), {Device::key, SDL_SCANCODE_1 + i});
    }
    set(ready, {Device::key, SDL_SCANCODE_R}, {Device::pad, SDL_CONTROLLER_BUTTON_Y});
    set(chat, {Device::key, SDL_SCANCODE_RETURN});
    set(menu, {Device::key, SDL_SCANCODE_ESCAPE}, {Device::pad, SDL_CONTROLLER_BUTTON_START});
    set(help, {Device::key, SDL_SCANCODE_F1}, {Device::pad, SDL_CONTROLLER_BUTTON_RIGHTSTICK});
    set(network, {Device::key, SDL_SCANCODE_F3});
    set(inspector, {Device::key, SDL_SCANCODE_F4});
    set(interact, {Device::key, SDL_SCANCODE_E}, {Device::pad, SDL_CONTROLLER_BUTTON_X});
    set(map, {Device::key, SDL_SCANCODE_M}, {Device::pad, SDL_CONTROLLER_BUTTON_BACK});
    set(scoreboard, {Device::key, SDL_SCANCODE_TAB}, {Device::pad, SDL_CONTROLLER_BUTTON_LEFTSTICK});
    set(ping, {Device::key, SDL_SCANCODE_Q}, {Device::pad, SDL_CONTROLLER_BUTTON_B});
    return bindings;
}

std::optional<Action> Bindings::action(Button pressed) const {
    const auto& buttons = pressed.on_pad() ? pad_ : keyboard_;
    const auto place = static_cast<std::size_t>(std::ranges::find(buttons, pressed) - buttons.begin());
    if (pressed.device == Device::none || place == buttons.size()) {
        return std::nullopt;
    }
    return static_cast<Action>(place);
}

void Bindings::bind(Action wanted, Button pressed) {
    auto& buttons = pressed.on_pad() ? pad_ : keyboard_;
    const Button old = buttons[index_of(wanted)];
    std::ranges::replace(buttons, pressed, old);
    buttons[index_of(wanted)] = pressed;
}

void Bindings::place_later_actions(std::span<const Action> chosen, bool on_pad) {
    auto& buttons = on_pad ? pad_ : keyboard_;
    // They are in order of need, in case a gamepad has too few buttons left for them all.
    std::vector later{Action::interact, Action::ping, Action::map, Action::scoreboard};
    std::erase_if(later, [&](Action each) { return std::ranges::count(chosen, each) > 0; });
    for (const Action each : later) {
        buttons[index_of(each)] = {};
    }
    const auto is_free = [this](Button spare) { return !action(spare); };
    const std::vector<Button> spares = spare_buttons(on_pad);
    later.resize(std::min<std::size_t>(later.size(), std::ranges::count_if(spares, is_free)));
    for (const Action each : later) {
        if (const Button usual = defaults().button(each, on_pad); is_free(usual)) {
            buttons[index_of(each)] = usual;
        }
    }
    for (const Action each : later) {
        if (buttons[index_of(each)] == Button{}) {
            buttons[index_of(each)] = *std::ranges::find_if(spares, is_free);
        }
    }
}

} // namespace skerry::view
