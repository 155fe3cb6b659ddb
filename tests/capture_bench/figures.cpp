#include "tests/capture_bench/figures.hpp"

#include "client/link/capture/playback.hpp"
#include "server/content/load.hpp"
#include "server/record/frame.hpp"
#include "server/record/replicate.hpp"
#include "server/record/resimulation.hpp"
#include "shared/brain/brain.hpp"
#include "shared/core/random.hpp"
#include "shared/core/worker.hpp"
#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/messages/decoder.hpp"
#include "tests/bench/cpu_clock.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace skerry::capture_bench {
namespace {

constexpr Ticks hour = one_second * 3600;
constexpr std::size_t seeks = 200;

template <typename T>
T must(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
    return std::move(*result);
}

/// Runs `work`, and gives the processor time that it took in seconds.
template <typename Work>
double timed(Work work) {
    const std::int64_t before = bench::cpu_nanoseconds();
    work();
    return static_cast<double>(bench::cpu_nanoseconds() - before) / 1e9;
}

/// Flushes as often as a live recording does, which costs some compression.
void flush_if_due(capture::Writer& writer, Ticks tick) {
    constexpr auto interval = core::Worker::flush_interval * core::ticks_per_second / std::chrono::seconds(1);
    if (tick.count % interval == 0) {
        writer.flush();
    }
}

/// Four bots that see the world with no delay.
class Party {
public:
    sim::TickInput decide(const std::shared_ptr<const world::Catalogue>& catalogue,
                          const replica::State& state, std::span<const world::Event> events) {
        sim::TickInput input;
        link::show(view_, catalogue, state);
        view_.status = link::Status::playing;
        view_.events.assign(events.begin(), events.end());
        for (std::size_t i = 0; i < brains_.size(); ++i) {
            const auto seat = static_cast<Seat>(i);
            view_.seat = seat;
            if (view_.me() == nullptr) {
                input.commands.emplace_back(sim::Join{seat});
            } else {
                input.inputs.push_back({seat, brains_[i].decide(view_)});
                input.inputs.back().input.view_tick = state.tick;
            }
        }
        return input;
    }

private:
    std::array<brain::Brain, 4> brains_;
    link::View view_;
};

/// Records what a client is sent over a link with no loss, whose acknowledgements take a tick.
class RecordingClient {
public:
    explicit RecordingClient(const std::filesystem::path& file)
        : writer_(must(capture::Writer::create(file, capture::new_header(capture::Kind::client)))) {
        hear({replica::encode(replica::Welcome{})}, {});
    }

    void take(const record::Frame& frame) {
        if (frame.catalogue) {
            history_.begin(*frame.catalogue);
            hear(replica::catalogue_messages(*frame.catalogue), frame.step.tick);
        }
        history_.record(*frame.state);
        hear(sender_.pages(history_, frame.events, 0), frame.step.tick);
        flush_if_due(writer_, frame.step.tick);
        sender_.acknowledge(decoder_.take_acknowledgements());
    }

    void finish() { must(writer_.finish()); }

private:
    void hear(const std::vector<Bytes>& messages, Ticks tick) {
        for (const Bytes& message : messages) {
            must(decoder_.decode(message));
            writer_.message(capture::time_of(tick), message);
        }
    }

    capture::Writer writer_;
    replica::SnapshotHistory history_;
    replica::SnapshotSender sender_{Seat{}};
    replica::Decoder decoder_;
};

void record_hour(const std::filesystem::path& file, const std::filesystem::path& client_file) {
    const sim::WorldPtr world = sim::make_world(content::load(content::read_data()).content, {.seed = 1});
    replica::State state;
    record::replicate(*world, state);
    record::Frame frame = record::frame_of(*world, {}, state, {});
    auto catalogue = std::make_shared<const world::Catalogue>(*frame.catalogue);
    record::FrameWriter writer =
        must(record::FrameWriter::create(file, capture::new_header(capture::Kind::server), frame));
    RecordingClient listener(client_file);
    listener.take(frame);
    Party party;
    std::span<const world::Event> events;
    double copying = 0;
    double writing = 0;
    std::size_t enemies = 0;
    while (state.tick < hour) {
        const sim::TickInput input = party.decide(catalogue, state, events);
        events = sim::step(*world, input);
        record::replicate(*world, state);
        enemies += state.enemies.size();
        copying += timed([&] { frame = record::frame_of(*world, input, state, events); });
        catalogue = frame.catalogue ? std::make_shared<const world::Catalogue>(*frame.catalogue) : catalogue;
        listener.take(frame);
        writing += timed([&] {
            writer.write(std::move(frame));
            flush_if_due(writer.file(), state.tick);
        });
    }
    must(writer.file().finish());
    listener.finish();
    fmt::print("game    {} dockings, {} enemies on average\n", state.docking.cycle + 1, enemies / hour.count);
    fmt::print("size    {} kB a minute for the server, {} for a client\n", file_size(file) / 60'000,
               file_size(client_file) / 60'000);
    fmt::print("record  {:.0f} us a tick on the tick's thread, {:.0f} us on the writer's\n",
               copying * 1e6 / hour.count, writing * 1e6 / hour.count);
}

void time_verifying(const std::filesystem::path& file) {
    const double seconds = timed([&] {
        record::Resimulation replay = must(record::Resimulation::open(file));
        must(replay.reader().check());
        while (replay.matches() && must(replay.step())) {
        }
        if (!replay.matches() || replay.tick() != hour) {
            throw std::runtime_error(fmt::format("the capture differs on tick {}", replay.tick().count));
        }
    });
    fmt::print("verify  {:.0f} times as fast as the game\n", hour.seconds() / seconds);
}

void time_seeking(const std::filesystem::path& file, std::string_view what) {
    std::optional<link::Playback> playback;
    const double opening = timed([&] { playback.emplace(must(link::Playback::open(file))); });
    Random random{1};
    std::array<double, seeks> times{};
    for (double& time : times) {
        const Ticks tick{random.below(hour.count)};
        time = timed([&] { playback->seek(link::Time{tick.seconds()}); });
        if (std::abs(playback->view().tick - tick.count) > one_second.count) {
            throw std::runtime_error(fmt::format("a seek to tick {} missed", tick.count));
        }
    }
    std::ranges::sort(times);
    fmt::print("seek    {:.1f} ms at the median and {:.1f} ms at worst, after {:.1f} ms to open {}\n",
               times[seeks / 2] * 1e3, times.back() * 1e3, opening * 1e3, what);
}

} // namespace

Result<Done> report(const std::filesystem::path& dir, bool force) {
    const std::filesystem::path server = dir / "server.skcap";
    const std::filesystem::path client = dir / "client.skcap";
    const std::filesystem::path unfinished = dir / "unfinished.skcap";
    const std::array outputs{server, client, unfinished};
    for (const std::filesystem::path& output : outputs) {
        if (Result<Done> allowed = platform::check_output(output, {.force = force}); !allowed) {
            return allowed;
        }
    }
    for (const std::filesystem::path& output : outputs) {
        remove(output);
    }
    create_directories(dir);
    record_hour(server, client);
    time_verifying(server);
    time_seeking(server, "the server's");
    copy_file(server, unfinished);
    resize_file(unfinished, file_size(server) - 1);
    time_seeking(unfinished, "it without its index");
    time_seeking(client, "the client's");
    return Done{};
}

} // namespace skerry::capture_bench
