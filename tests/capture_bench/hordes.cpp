#include "client/link/capture/playback.hpp"
#include "server/record/replicate.hpp"
#include "server/record/state_pool.hpp"
#include "tests/bench/scene.hpp"
#include "tests/capture_bench/figures.hpp"
#include "tests/capture_bench/tools.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>

namespace skerry::capture_bench {
namespace {

struct HordeCase {
    bench::SceneKind kind{};
    int enemies = 0;
    Ticks length;

    std::filesystem::path file_in(const std::filesystem::path& dir, std::string_view whose) const {
        return dir / fmt::format("{}-{}-{}.skcap", name_of(kind), enemies, whose);
    }
};

constexpr std::array horde_cases{HordeCase{bench::SceneKind::horde, 10'000, one_second * 60},
                                 HordeCase{bench::SceneKind::mixed, 10'000, one_second * 60},
                                 HordeCase{bench::SceneKind::horde, 65'536, one_second * 40},
                                 HordeCase{bench::SceneKind::mixed, 65'536, one_second * 10},
                                 HordeCase{bench::SceneKind::horde, 131'072, one_second * 20}};
constexpr std::size_t horde_seeks = 30;
/// This is 512 kbit/s, which a player is sent by default.
constexpr std::size_t player_bytes_a_tick = 64'000 / core::ticks_per_second;

std::size_t heap_bytes() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void record_horde(const HordeCase& horde, const std::filesystem::path& file,
                  const std::filesystem::path& client_file) {
    bench::Scene scene(horde.kind, horde.enemies);
    record::StatePool states;
    auto packer = std::make_unique<record::FramePacker>();
    std::optional<record::FrameWriter> writer;
    RecordingClient listener(client_file, player_bytes_a_tick);
    double handing = 0;
    double packing = 0;
    double writing = 0;
    for (Ticks tick; tick <= horde.length; tick += one_tick) {
        const std::span<const world::Event> events = writer ? scene.step() : std::span<const world::Event>();
        const std::shared_ptr<replica::State> state = states.take();
        record::replicate(scene.world(), *state);
        record::Frame frame;
        handing += timed([&] { frame = record::frame_of(scene.world(), scene.input(), state, events); });
        listener.take(frame);
        packing += timed([&] { packer->pack(frame); });
        writing += timed([&] {
            if (writer) {
                writer->write(std::move(frame));
            } else {
                writer.emplace(must(record::FrameWriter::create(
                    file, capture::new_header(capture::Kind::server), std::move(frame))));
            }
            flush_if_due(writer->file(), tick);
        });
    }
    must(writer->file().finish());
    listener.finish();
    const std::size_t heap_in_use = heap_bytes();
    packer.reset();
    writer.reset();
    const auto held = static_cast<double>(heap_in_use - heap_bytes());

    const auto each_minute = [&](const std::filesystem::path& capture) {
        return static_cast<double>(file_size(capture)) / 1e6 * 60 / horde.length.seconds();
    };
    const double to_ms = 1e3 / horde.length.count;
    fmt::print("size    {:.1f} MB a minute for the server, {:.1f} for a client\n", each_minute(file),
               each_minute(client_file));
    fmt::print(
        "record  {:.2f} ms a tick on the tick's thread with the hash, {:.2f} ms to pack and {:.2f} ms to "
        "write, in {:.1f} MB\n",
        handing * to_ms, packing * to_ms, writing * to_ms, held / 1e6);
}

/// Plays the last five seconds at 60 frames a second, with every enemy in the view.
void time_playing(const std::filesystem::path& file) {
    link::Playback playback = must(link::Playback::open(file));
    playback.seek(playback.length() - link::Time{5});
    std::vector<double> frames;
    while (!playback.at_end()) {
        frames.push_back(timed([&] { playback.advance(link::Time{1.0 / 60}); }));
    }
    if (!playback.fault().empty() || playback.view().net_stats.bad_messages > 0) {
        throw std::runtime_error("the capture does not play whole. " + playback.fault());
    }
    std::ranges::sort(frames);
    fmt::print("play    {:.1f} ms a frame at the median and {:.1f} ms at worst, with {} enemies\n",
               frames[frames.size() / 2] * 1e3, frames.back() * 1e3, playback.view().enemies.size());
}

} // namespace

Result<Done> report_hordes(const std::filesystem::path& dir, bool force) {
    const std::filesystem::path unfinished = dir / "unfinished-horde.skcap";
    std::vector outputs{unfinished};
    for (const HordeCase& horde : horde_cases) {
        outputs.insert(outputs.end(), {horde.file_in(dir, "server"), horde.file_in(dir, "client")});
    }
    if (Result<Done> clear = clear_outputs(outputs, force); !clear) {
        return clear;
    }
    for (const HordeCase& horde : horde_cases) {
        const std::filesystem::path server = horde.file_in(dir, "server");
        const std::filesystem::path client = horde.file_in(dir, "client");
        fmt::print("{} of {}, for {} s\n", name_of(horde.kind), horde.enemies, horde.length.seconds());
        record_horde(horde, server, client);
        time_playing(server);
        time_seeking(server, horde_seeks, "the server's");
        copy_without_index(server, unfinished);
        time_seeking(unfinished, horde_seeks / 3, "it without its index");
        time_seeking(client, horde_seeks, "the client's");
        std::fflush(stdout);
    }
    return Done{};
}

} // namespace skerry::capture_bench
