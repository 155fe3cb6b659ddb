#pragma once

#include "client/view/settings.hpp"

namespace skerry::view {

class SettingsPanel {
public:
    /// Gives false once the player is done with it.
    bool show(Settings& settings, bool has_sound);
    /// Whether it waits for the button to give an action, in which case every press belongs to `capture`.
    bool capturing() const { return wanted_.has_value(); }
    void capture(Button pressed, Bindings& bindings);

private:
    struct Wanted {
        Action action{};
        bool on_pad = false;

        bool operator==(const Wanted&) const = default;
    };

    void show_binding(Action action, const Bindings& bindings);

    std::optional<Wanted> wanted_;
};

} // namespace skerry::view
