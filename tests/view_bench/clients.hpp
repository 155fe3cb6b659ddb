#pragma once

#include "client/link/session.hpp"
#include "client/view/replay/replay.hpp"
#include "client/view/ui/gui.hpp"
#include "client/view/window.hpp"
#include "tests/view_bench/timings.hpp"

namespace skerry::view_bench {

constexpr int frames_per_second = 60;

/// A window of 1280 by 720 that is never shown, at the widest zoom of a live game.
struct Screen {
    Screen();

    void render(bool smooth);
    /// Does nothing if no file is named.
    void save(const std::filesystem::path& file, bool force);

    view::Window window;
    view::Gui gui{window};
    view::Settings settings;
    view::Canvas canvas;
    std::vector<view::Point> corners;
};

/// The parts of the window's Game, which itself needs a socket.
class LiveClient {
public:
    explicit LiveClient(Screen& screen) : screen_(&screen) {}

    /// These two do all of a frame's work short of rendering it. The first returns the messages for the
    /// server.
    std::vector<net::Message> update(const world::Input& controls, std::span<const net::Message> arrived,
                                     Timings& timings);
    void draw(Timings& timings);
    /// An attack closes the map, so from now on it is opened again on every frame.
    void open_map() { holds_map_open_ = true; }

    const link::View& shown() const { return shown_; }
    const view::Camera& camera() const { return scene_.camera(); }

private:
    Screen* screen_;
    int frames_ = 0;
    bool holds_map_open_ = false;
    link::Session session_;
    link::View shown_;
    view::Scene scene_;
    view::Controls controls_{screen_->settings.bindings};
    view::guide::Panels panels_{screen_->settings};
    view::Hud hud_;
    view::GameSounds sounds_;
    view::MoodTracker mood_;
};

/// Does all of the work of a replay's frame, short of rendering it.
void replay_frame(view::Replay& replay, Screen& screen, Timings& timings);

std::ptrdiff_t living_in_view(const link::View& shown, const view::Camera& camera);

} // namespace skerry::view_bench
