#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/canvas.hpp"
#include "client/view/hosted_server.hpp"
#include "client/view/settings.hpp"

// The dialogs around the game. Each is called once a frame and returns the player's choice for App to act on.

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

/// Clears the canvas, and draws the islands and the title that stand behind the start screen.
void draw_backdrop(Canvas& canvas, Point size, double seconds);

Choice ask_at_start(Settings& settings, std::string& invite, const std::string& notice);
Choice ask_while_waiting(const std::string& doing);
Choice ask_after_error(const std::string& message);
/// `server` is null unless this window hosts.
Choice ask_in_menu(const HostedServer* server, std::int32_t haul);
Choice ask_before_ending(std::size_t friends);

/// The dialog in which the host kicks or bans a friend.
class FriendsPanel {
public:
    /// Returns false when the player closes the panel.
    bool show(const link::View& view, HostedServer& server);

private:
    void ask_before_ban(HostedServer& server);
    void list(const link::View& view, HostedServer& server);

    std::optional<replica::Member> to_ban_;
};

/// The dialog for volume, zoom, full screen, hosting and button bindings.
class SettingsPanel {
public:
    /// Returns false when the player closes the panel.
    bool show(Settings& settings, bool has_sound);
    /// Whether the panel is waiting for a button to bind. If so, every press must be passed to `capture`.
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
