#include "client/link/command_line/arguments.hpp"
#include "client/link/command_line/outputs.hpp"
#include "client/view/app.hpp"
#include "shared/platform/alert.hpp"
#include "shared/platform/process.hpp"

#include <chrono>
#include <iostream>
#include <thread>

namespace skerry::view {
namespace {

using Clock = std::chrono::steady_clock;

/// A panel takes this many frames to find its size.
constexpr int settling_frames = 3;

/// With a graphics card, vsync paces the frames, and the short limit matters only if vsync is off.
std::chrono::microseconds shortest_frame(const Window& window) {
    if (window.hidden() || Window::headless()) {
        return std::chrono::microseconds(33333);
    }
    return std::chrono::microseconds(window.accelerated() ? 4000 : 16667);
}

int status_of(const App& app) {
    return app.failure() ? app.failure()->exit_status : core::exit_status::fine;
}

int take_screenshot(App& app, const Options& options) {
    for (int frame = 0; frame < settling_frames; ++frame) {
        app.update(0);
    }
    if (const Result<Done> saved = save_png(app.capture(), options.screenshot, {.force = options.force});
        !saved) {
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
            return take_screenshot(app, options);
        }
        if (!Window::headless()) {
            app.present();
        } else if (app.failure() ||
                   (app.replay() != nullptr && app.replay()->controls().playback().at_end())) {
            break; // Nobody is there to try again, or to go back.
        }
        std::this_thread::sleep_until(now + shortest_frame(app.window()));
    }
    return status_of(app);
}

link::Outputs outputs_of(const Options& options) {
    link::Outputs outputs{
        .files = {options.screenshot, options.record}, .key_log = options.key_log, .rules = {options.force}};
    // The server's files matter even without `host`, because the start screen can host too.
    if (!options.screenshot.empty() || !options.record.empty() || !options.key_log.empty()) {
        outputs.rules.inputs = HostedServer::inputs(options.server_program, options.server_options);
    }
    outputs.rules.inputs.insert(
        outputs.rules.inputs.end(),
        {options.replay, options.profile, options.invite == "-" ? platform::standard_input_path : ""});
    return outputs;
}

/// Fills in the defaults, resolves the paths and the invite, and checks that the outputs may be written.
Result<Options> resolve_options(Options options) {
    if (const Result<Done> resolved = link::resolve_paths(
            {&options.profile, &options.key_log, &options.record, &options.replay, &options.screenshot});
        !resolved) {
        return resolved.error();
    }
    options.profile = options.profile.empty() ? platform::default_profile_dir() : options.profile;
    options.capture_dir = options.capture_dir.empty() ? platform::default_capture_dir() : options.capture_dir;
    if (options.profile.empty() && options.replay.empty()) {
        return Error{no_profile_message};
    }
    if (const Result<Done> allowed = link::check_outputs(outputs_of(options)); !allowed) {
        return allowed.error();
    }
    const Result<std::string> invite = link::invite_argument(options.invite);
    if (!invite) {
        return invite.error();
    }
    options.invite = *invite;
    return options;
}

} // namespace

int run(const Options& options) {
    const Result<Options> resolved = resolve_options(options);
    if (!resolved) {
        platform::alert(resolved.error().message);
        return core::exit_status::bad_input;
    }
    Result<Window> window =
        Window::open({real(options.width), real(options.height)}, !options.screenshot.empty());
    if (!window) {
        platform::alert(window.error().message);
        return core::exit_status::failed;
    }
    App app(*resolved, std::move(*window));
    return run_frames(app, *resolved);
}

} // namespace skerry::view
