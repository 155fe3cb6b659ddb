#include "tests/view_bench/clients.hpp"

#include <SDL.h>

#include <stdexcept>

namespace skerry::view_bench {
namespace {

constexpr float frame_seconds = 1.0F / frames_per_second;

view::Window open_window() {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    Result<view::Window> window = view::Window::open({1280, 720}, true);
    if (!window) {
        throw std::runtime_error(window.error().message);
    }
    return std::move(*window);
}

void copy_vertices(Screen& screen, Timings& timings) {
    timings.time("vertices", [&] { screen.canvas.copy_corners(2, {}, screen.corners); });
}

} // namespace

Screen::Screen() : window(open_window()) {
    settings.seen_hint = true;
    settings.zoom = view::zoom_range.min;
}

void Screen::render(bool smooth) {
    window.draw(canvas, smooth);
    gui.render();
    SDL_RenderFlush(window.renderer());
}

void Screen::save(const std::filesystem::path& file, bool force) {
    if (file.empty()) {
        return;
    }
    render(true);
    if (const Result<Done> saved = save_png(window.read_back(), file, {force}); !saved) {
        throw std::runtime_error(saved.error().message);
    }
}

std::vector<net::Message> LiveClient::update(const world::Input& controls,
                                             std::span<const net::Message> arrived, Timings& timings) {
    std::vector<net::Message> replies;
    timings.time("link", [&] {
        shown_.focus = view::focus_for(screen_->window.pixels(), view::real(screen_->settings.zoom) / 100);
        replies = session_.update(link::Time{1.0 * frames_++ / frames_per_second}, controls, arrived, shown_);
    });
    return replies;
}

void LiveClient::draw(Timings& timings) {
    if (shown_.catalogue == nullptr) {
        return;
    }
    view::Canvas& canvas = screen_->canvas;
    timings.time("scene", [&] {
        scene_.update(shown_, screen_->window.pixels(), view::real(screen_->settings.zoom) / 100,
                      frame_seconds);
        scene_.draw(canvas, shown_);
    });
    timings.time("HUD and text", [&] {
        screen_->gui.begin_frame(view::GuiInput::pointer);
        panels_.update(shown_, {}, true, frame_seconds);
        if (holds_map_open_ && panels_.page() != view::guide::Page::map) {
            panels_.press({view::Device::key, SDL_SCANCODE_M}, {}, shown_, camera());
        }
        hud_.update(shown_, frame_seconds);
        hud_.draw(canvas, shown_, camera(), {&controls_, &panels_});
        panels_.lay_out(hud_.hotspots());
        view::Gui::write(canvas.labels());
        view::Gui::end_frame();
    });
    timings.time("sound", [&] {
        sounds_.hear(shown_);
        mood_.update(shown_, frame_seconds);
    });
    copy_vertices(*screen_, timings);
}

void replay_frame(view::Replay& replay, Screen& screen, Timings& timings) {
    timings.time("playback", [&] { replay.update({}, screen.window.pixels(), frame_seconds); });
    timings.time("drawing", [&] {
        screen.gui.begin_frame(view::GuiInput::pointer);
        replay.draw(screen.canvas);
        view::Gui::write(screen.canvas.labels());
        replay.show_panels();
        view::Gui::end_frame();
    });
    copy_vertices(screen, timings);
}

std::ptrdiff_t living_in_view(const link::View& shown, const view::Camera& camera) {
    return std::ranges::count_if(shown.enemies, [&](const link::Enemy& enemy) {
        return enemy.net.phase != world::Phase::dead && camera.sees(view::in_u(enemy.at), 0);
    });
}

} // namespace skerry::view_bench
