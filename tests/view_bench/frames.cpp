#include "tests/view_bench/frames.hpp"

#include "client/link/session.hpp"
#include "client/view/scene/scene.hpp"
#include "client/view/settings.hpp"
#include "client/view/sound/sound.hpp"
#include "client/view/ui/gui.hpp"
#include "client/view/ui/hud.hpp"
#include "tests/bench/cpu_clock.hpp"
#include "tests/view_bench/horde_server.hpp"

#include <SDL.h>
#include <fmt/format.h>

#include <stdexcept>

namespace skerry::view_bench {
namespace {

constexpr int frames_per_second = 60;
constexpr int lead_in_seconds = 2;
constexpr std::ptrdiff_t enemies_wanted = 2000;
/// The renderer is not the client's own work and is slow without a graphics card, so it is only sampled.
constexpr int frames_between_renders = 20;

enum class Stage : std::uint8_t { link, scene, hud, sound, vertices, own_work, renderer };
constexpr auto names_of(Stage /*tag*/) {
    return core::names("link", "scene", "HUD and text", "sound", "vertices", "own work", "renderer");
}

/// The milliseconds of CPU time that each stage took in each frame.
class Timings {
public:
    template <typename Work>
    void time(Stage stage, const Work& work) {
        const std::int64_t began = bench::cpu_nanoseconds();
        work();
        samples_[index_of(stage)].push_back(static_cast<double>(bench::cpu_nanoseconds() - began) / 1e6);
    }

    void print() {
        fmt::print("{:<14}{:>9}{:>9}{:>9}\n", "ms a frame", "median", "p99", "worst");
        for (std::size_t stage = 0; stage < samples_.size(); ++stage) {
            std::vector<double>& sorted = samples_[stage];
            std::ranges::sort(sorted);
            fmt::print("{:<14}{:>9.2f}{:>9.2f}{:>9.2f}\n", name_of(static_cast<Stage>(stage)),
                       sorted[sorted.size() / 2], sorted[sorted.size() * 99 / 100], sorted.back());
        }
    }

private:
    std::array<std::vector<double>, count_of<Stage>> samples_;
};

view::Window open_window() {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    Result<view::Window> window = view::Window::open({1280, 720}, true);
    if (!window) {
        throw std::runtime_error(window.error().message);
    }
    return std::move(*window);
}

/// The parts of the window's Game, which itself needs a socket.
struct Client {
    /// Does all of a frame's work short of rendering it. Returns the messages for the server.
    std::vector<net::Message> frame(int number, std::span<const net::Message> arrived, Timings& timings) {
        constexpr float seconds = 1.0F / frames_per_second;
        std::vector<net::Message> replies;
        timings.time(Stage::link, [&] {
            replies = session.update(link::Time{1.0 * number / frames_per_second},
                                     HordeServer::input_of(Seat{}, shown.whole_tick()), arrived, shown);
        });
        if (shown.catalogue == nullptr) {
            return replies;
        }
        timings.time(Stage::scene, [&] {
            scene.update(shown, window.pixels(), view::real(view::zoom_range.min) / 100, seconds);
            scene.draw(canvas, shown);
        });
        timings.time(Stage::hud, [&] {
            gui.begin_frame(view::GuiInput::pointer);
            panels.update(shown, {}, true, seconds);
            hud.update(shown, seconds);
            hud.draw(canvas, shown, scene.camera(), {&controls, &panels});
            panels.lay_out(hud.hotspots());
            view::Gui::write(canvas.labels());
            view::Gui::end_frame();
        });
        timings.time(Stage::sound, [&] {
            sounds.hear(shown);
            mood.update(shown, seconds);
        });
        timings.time(Stage::vertices, [&] { canvas.copy_corners(2, {}, corners); });
        return replies;
    }

    void render(bool smooth) {
        window.draw(canvas, smooth);
        gui.render();
        SDL_RenderFlush(window.renderer());
    }

    std::ptrdiff_t living_in_view() const {
        return std::ranges::count_if(shown.enemies, [&](const link::Enemy& enemy) {
            return enemy.net.phase != world::Phase::dead && scene.camera().sees(view::in_u(enemy.at), 0);
        });
    }

    view::Window window = open_window();
    view::Gui gui{window};
    link::Session session;
    link::View shown;
    view::Scene scene;
    view::Settings settings{.seen_hint = true};
    view::Controls controls{settings.bindings};
    view::guide::Panels panels{settings};
    view::Hud hud;
    view::GameSounds sounds;
    view::MoodTracker mood;
    view::Canvas canvas;
    std::vector<view::Point> corners;
};

} // namespace

void report(int seconds, const std::filesystem::path& screenshot, bool force) {
    HordeServer server;
    Client client;
    Timings lead_in;
    Timings measured;
    std::ptrdiff_t fewest = std::numeric_limits<std::ptrdiff_t>::max();
    std::size_t most_triangles = 0;
    for (int frame = 0; frame < (lead_in_seconds + seconds) * frames_per_second; ++frame) {
        const bool counts = frame >= lead_in_seconds * frames_per_second;
        Timings& timings = counts ? measured : lead_in;
        const bool tick_due = frame % (frames_per_second / core::ticks_per_second) == 0;
        const std::vector<net::Message> arrived = tick_due ? server.tick() : std::vector<net::Message>{};
        std::vector<net::Message> replies;
        timings.time(Stage::own_work, [&] { replies = client.frame(frame, arrived, timings); });
        for (const net::Message& reply : replies) {
            server.receive(reply);
        }
        if (counts) {
            fewest = std::min(fewest, client.living_in_view());
            most_triangles = std::max(most_triangles, client.canvas.corners().size() / 3);
        }
        if (counts && frame % frames_between_renders == 0) {
            timings.time(Stage::renderer, [&] { client.render(false); });
        }
    }
    if (fewest < enemies_wanted) {
        throw std::runtime_error(fmt::format("only {} living enemies were in view", fewest));
    }
    fmt::print("At least {} living enemies in view, {} kills, at most {} triangles\n", fewest, server.kills(),
               most_triangles);
    measured.print();
    if (!screenshot.empty()) {
        client.render(true);
        if (const Result<Done> saved = save_png(client.window.read_back(), screenshot, {force}); !saved) {
            throw std::runtime_error(saved.error().message);
        }
    }
}

} // namespace skerry::view_bench
