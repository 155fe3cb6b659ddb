#pragma once

#include "client/view/settings.hpp"

namespace skerry::view {

/// The dialog for sound, the picture, button bindings and hosting.
class SettingsPanel {
public:
    /// Returns false when the player closes the panel.
    bool show(Settings& settings, bool has_sound, bool on_pad);
    /// Goes to the next page or the one before, as the shoulder buttons do.
    void turn(bool forward);
    /// Whether the panel is waiting for a button to bind. If so, every press must be passed to `capture`.
    bool capturing() const { return wanted_.has_value(); }
    void capture(Button pressed, Bindings& bindings);

private:
    enum class Page : std::uint8_t { sound, picture, buttons, hosting };

    struct Wanted {
        Action action{};
        bool on_pad = false;

        bool operator==(const Wanted&) const = default;
    };

    void show_buttons(const Bindings& bindings);
    void show_binding(Action action, const Bindings& bindings);

    Page page_{};
    bool turned_ = false; ///< The highlight has yet to follow to the new page.
    std::optional<Wanted> wanted_;
};

} // namespace skerry::view
