#include "client/view/app.hpp"

#include <chrono>
#include <iostream>
#include <thread>

namespace skerry::view {
namespace {

using Clock = std::chrono::steady_clock;

/// A panel takes this many frames to find its size.
constexpr int settling_frames = 3;

/// A graphics card waits for the display by itself; its limit is for when it does not.
std::chrono::microseconds shortest_frame(const Window& window) {
    if (window.hidden() || Window::unseen()) {
        return std::chrono::microseconds(33333);
    }
    return std::chrono::microseconds(window.accelerated() ? 4000 : 16667);
}

int status_of(const App& app) {
    return app.failure() ? app.failure()->exit_status : core::exit_status::fine;
}

int take_screenshot(App& app, const std::filesystem::path& file) {
    for (int frame = 0; frame < settling_frames; ++frame) {
        app.update(0);
    }
    if (const Result<Done> saved = save_png(app.capture(), file); !saved) {
        std::cerr << saved.error().message << '\n';
        return core::exit_status::bad_input;
    }
    if (app.game() != nullptr && app.game()->view().status == link::Status::reconnecting) {
        std::cerr << app.game()->view().error << '\n';
        return app.game()->view().exit_status;
    }
    return status_of(app);
}

int run_frames(App& app, const Options& options) {
    double seconds_shown = 0;
    for (Clock::time_point last = Clock::now(); app.screen() != Screen::closed;) {
        const Clock::time_point now = Clock::now();
        const std::chrono::duration<float> elapsed = now - last;
        last = now;
        app.update(elapsed.count());

        const bool waiting = app.screen() == Screen::waiting;
        seconds_shown += waiting ? 0 : elapsed.count();
        if (!options.screenshot.empty() && !waiting &&
            (app.failure() || seconds_shown >= options.after_seconds)) {
            return take_screenshot(app, options.screenshot);
        }
        if (!Window::unseen()) {
            app.present();
        } else if (app.failure() || (app.replay() != nullptr && app.replay()->deck().playback().at_end())) {
            break; // Nobody is there to try again, or to go back.
        }
        std::this_thread::sleep_until(now + shortest_frame(app.window()));
    }
    return status_of(app);
}

} // namespace

int run(const Options& options) {
    Options settled = options;
    settled.profile = options.profile.empty() ? default_profile_dir() : options.profile;
    settled.capture_dir = options.capture_dir.empty() ? default_capture_dir() : options.capture_dir;
    if (settled.profile.empty() && options.replay.empty()) {
        std::cerr << no_profile_message << '\n';
        return core::exit_status::bad_input;
    }
    Result<Window> window =
        Window::open({real(options.width), real(options.height)}, !options.screenshot.empty());
    if (!window) {
        std::cerr << window.error().message << '\n';
        return core::exit_status::failed;
    }
    App app(settled, std::move(*window));
    return run_frames(app, settled);
}

} // namespace skerry::view
