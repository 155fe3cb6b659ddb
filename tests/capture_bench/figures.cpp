#include "tests/capture_bench/figures.hpp"

#include "client/link/view.hpp"
#include "server/content/load.hpp"
#include "server/record/frame.hpp"
#include "server/record/replicate.hpp"
#include "server/record/resimulation.hpp"
#include "shared/brain/brain.hpp"
#include "tests/capture_bench/tools.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

namespace skerry::capture_bench {
namespace {

constexpr Ticks hour = one_second * 3600;
constexpr std::size_t seeks = 200;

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

} // namespace

Result<Done> report(const std::filesystem::path& dir, bool force) {
    const std::filesystem::path server = dir / "server.skcap";
    const std::filesystem::path client = dir / "client.skcap";
    const std::filesystem::path unfinished = dir / "unfinished.skcap";
    if (Result<Done> clear = clear_outputs(std::array{server, client, unfinished}, force); !clear) {
        return clear;
    }
    record_hour(server, client);
    time_verifying(server);
    time_seeking(server, seeks, "the server's");
    copy_without_index(server, unfinished);
    time_seeking(unfinished, seeks, "it without its index");
    time_seeking(client, seeks, "the client's");
    return Done{};
}

} // namespace skerry::capture_bench
