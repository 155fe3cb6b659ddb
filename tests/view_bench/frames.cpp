#include "tests/view_bench/frames.hpp"

#include "server/record/frame.hpp"
#include "server/record/replicate.hpp"
#include "tests/view_bench/clients.hpp"
#include "tests/view_bench/horde_server.hpp"

#include <random>
#include <stdexcept>

namespace skerry::view_bench {
namespace {

constexpr int warm_up_frames = 2 * frames_per_second;
constexpr std::ptrdiff_t enemies_wanted = 2000;
/// The renderer is not the client's own work and is slow without a graphics card, so it is only sampled.
constexpr int frames_between_renders = 20;
/// The `horde` scene has packed together after this long.
constexpr Ticks packed_after = one_second * 20;
constexpr Ticks longest_join = one_second * 120;
/// A tick's share of 512 kbit/s, less what the server keeps back for other messages.
constexpr std::size_t home_budget = 2048;
/// This many notches of the wheel reach a replay's widest zoom.
constexpr int notches_to_widest = 10;

/// The frames of one case.
class Case {
public:
    explicit Case(Screen& screen) : screen_(&screen) {}

    template <typename Work>
    void frame(const Work& work) {
        timings_.time("own work", [&] { work(timings_); });
        most_triangles_ = std::max(most_triangles_, screen_->canvas.corners().size() / 3);
        if (frames_++ % frames_between_renders == 0) {
            timings_.time("renderer", [&] { screen_->render(false); });
        }
    }
    void count(const link::View& shown, const view::Camera& camera) {
        fewest_ = std::min(fewest_, living_in_view(shown, camera));
        known_ = std::min(known_, shown.enemy_count());
    }
    std::ptrdiff_t fewest_in_view() const { return fewest_; }

    /// `suffix` goes into the name of the screenshot.
    void report(std::string_view title, const Options& options, std::string_view suffix = "") {
        fmt::print("{}: at least {} living enemies in view, of {} known, and at most {} triangles\n", title,
                   fewest_, known_, most_triangles_);
        timings_.print();
        if (std::filesystem::path file = options.screenshot; !file.empty()) {
            file.replace_filename(file.stem().string() + std::string(suffix) + file.extension().string());
            screen_->save(file, options.force);
        }
    }

private:
    Screen* screen_;
    Timings timings_;
    int frames_ = 0;
    std::ptrdiff_t fewest_ = std::numeric_limits<std::ptrdiff_t>::max();
    std::size_t known_ = std::numeric_limits<std::size_t>::max();
    std::size_t most_triangles_ = 0;
};

/// A client and the server that it plays on. Only the client is timed.
class LiveGame {
public:
    LiveGame(Screen& screen, std::unique_ptr<Fight> fight, std::size_t budget)
        : screen_(&screen), server_(std::move(fight), budget), client_(screen) {}

    /// Plays that many frames, and draws them.
    Case play(int frames) {
        Case played(*screen_);
        for (int i = 0; i < frames; ++i) {
            frame([&](const auto& update) {
                played.frame([&](Timings& timings) {
                    update(timings);
                    client_.draw(timings);
                });
            });
            played.count(client_.shown(), client_.camera());
        }
        return played;
    }

    /// Plays without drawing until the horde has packed and the client knows all of it.
    void join() {
        Timings ignored;
        while (server_.now() < packed_after || client_.shown().enemy_count() < server_.enemies()) {
            if (server_.now() > longest_join) {
                throw std::runtime_error(
                    fmt::format("the client knows of only {} enemies", client_.shown().enemy_count()));
            }
            frame([&](const auto& update) { update(ignored); });
        }
    }

    HordeServer& server() { return server_; }
    LiveClient& client() { return client_; }

private:
    /// `run` is given the function that updates the client's view, and must call it once.
    template <typename Run>
    void frame(const Run& run) {
        const bool tick_due = frames_++ % (frames_per_second / core::ticks_per_second) == 0;
        const std::vector<net::Message> arrived = tick_due ? server_.tick() : std::vector<net::Message>{};
        const world::Input controls = server_.fight().controls(client_.shown().whole_tick());
        std::vector<net::Message> replies;
        run([&](Timings& timings) { replies = client_.update(controls, arrived, timings); });
        for (const net::Message& reply : replies) {
            server_.receive(reply);
        }
    }

    Screen* screen_;
    HordeServer server_;
    LiveClient client_;
    int frames_ = 0;
};

/// A server capture in the system's temporary folder, which is removed with this object.
class ScratchCapture {
public:
    ScratchCapture() = default;
    ~ScratchCapture() {
        std::error_code ignored;
        std::filesystem::remove(file_, ignored);
    }
    ScratchCapture(const ScratchCapture&) = delete;
    ScratchCapture& operator=(const ScratchCapture&) = delete;

    const std::filesystem::path& file() const { return file_; }

    /// The capture begins with a fight that has not taken a step.
    void begin(const sim::World& world) {
        Result<record::FrameWriter> writer = record::FrameWriter::create(
            file_, capture::new_header(capture::Kind::server), frame_of(world, {}));
        if (!writer) {
            throw std::runtime_error(writer.error().message);
        }
        writer_.emplace(std::move(*writer));
    }
    void add(const sim::World& world, std::span<const world::Event> events) {
        writer_->write(frame_of(world, events));
    }
    void finish() {
        if (const Result<Done> finished = writer_->file().finish(); !finished) {
            throw std::runtime_error(finished.error().message);
        }
    }

private:
    /// The capture is only played, so it has no need of the players' inputs.
    static record::Frame frame_of(const sim::World& world, std::span<const world::Event> events) {
        replica::State state;
        record::replicate(world, state);
        return record::frame_of(world, {}, std::move(state), events);
    }

    std::filesystem::path file_ = std::filesystem::temp_directory_path() /
                                  fmt::format("skerry-view-bench-{:08x}.skcap", std::random_device{}());
    std::optional<record::FrameWriter> writer_;
};

Case play_replay(view::Replay& replay, Screen& screen, link::Time from, int frames) {
    replay.begin_at(from, false);
    Timings ignored;
    for (int i = 0; i < warm_up_frames; ++i) {
        replay_frame(replay, screen, ignored);
    }
    // A display's frames fall between those of a capture, and never exactly on them.
    replay.update({}, screen.window.pixels(), 0.5F / frames_per_second);
    Case played(screen);
    for (int i = 0; i < frames; ++i) {
        played.frame([&](Timings& timings) { replay_frame(replay, screen, timings); });
        played.count(replay.view(), replay.camera());
    }
    return played;
}

} // namespace

void report_melee(const Options& options) {
    Screen screen;
    LiveGame game(screen, melee(), replica::SnapshotSender::unlimited);
    game.play(warm_up_frames);
    Case played = game.play(options.seconds * frames_per_second);
    if (played.fewest_in_view() < enemies_wanted) {
        throw std::runtime_error(fmt::format("only {} living enemies were in view", played.fewest_in_view()));
    }
    played.report(fmt::format("A melee with {} kills", game.server().kills()), options);
}

void report_horde(int enemies, const Options& options) {
    const int frames = options.seconds * frames_per_second;
    Screen screen;
    ScratchCapture capture;
    link::Time measured_from{};
    {
        LiveGame game(screen, horde(enemies), home_budget);
        capture.begin(game.server().fight().world());
        game.server().on_tick = [&](const sim::World& world, auto events) { capture.add(world, events); };
        game.join();
        measured_from = capture::time_of(game.server().now());
        game.play(warm_up_frames);
        game.play(frames).report("Live", options);
        game.client().open_map();
        game.play(warm_up_frames).report("The full map", options, "-map");
        capture.finish();
    }
    const Result<std::unique_ptr<view::Replay>> replay = view::Replay::open(capture.file(), screen.settings);
    if (!replay) {
        throw std::runtime_error(replay.error().message);
    }
    play_replay(**replay, screen, measured_from, frames).report("A replay", options, "-replay");
    for (int notch = 0; notch < notches_to_widest; ++notch) {
        (*replay)->press({{view::Device::wheel, -1}, true}, {});
    }
    play_replay(**replay, screen, measured_from, frames).report("A replay, zoomed out", options, "-wide");
}

} // namespace skerry::view_bench
