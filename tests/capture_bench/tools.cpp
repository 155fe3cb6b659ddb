#include "tests/capture_bench/tools.hpp"

#include "client/link/capture/playback.hpp"
#include "shared/core/random.hpp"
#include "shared/core/worker.hpp"
#include "shared/replica/catalogue/codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace skerry::capture_bench {

void flush_if_due(capture::Writer& writer, Ticks tick) {
    constexpr auto interval = core::Worker::flush_interval * core::ticks_per_second / std::chrono::seconds(1);
    if (tick.count % interval == 0) {
        writer.flush();
    }
}

Result<Done> clear_outputs(std::span<const std::filesystem::path> files, bool force) {
    for (const std::filesystem::path& file : files) {
        if (Result<Done> allowed = platform::check_output(file, {.force = force}); !allowed) {
            return allowed;
        }
    }
    for (const std::filesystem::path& file : files) {
        remove(file);
        create_directories(file.parent_path());
    }
    return Done{};
}

void copy_without_index(const std::filesystem::path& from, const std::filesystem::path& to) {
    copy_file(from, to, std::filesystem::copy_options::overwrite_existing);
    resize_file(to, file_size(from) - 1);
}

void time_seeking(const std::filesystem::path& file, std::size_t count, std::string_view what) {
    std::optional<link::Playback> playback;
    const double opening = timed([&] { playback.emplace(must(link::Playback::open(file))); });
    Random random{1};
    std::vector<double> times(count);
    for (double& time : times) {
        const Ticks tick{random.below(playback->capture().summary().ticks.count)};
        time = timed([&] { playback->seek(link::Time{tick.seconds()}); });
        if (std::abs(playback->view().tick - tick.count) > one_second.count) {
            throw std::runtime_error(fmt::format("a seek to tick {} missed", tick.count));
        }
    }
    std::ranges::sort(times);
    fmt::print("seek    {:.1f} ms at the median and {:.1f} ms at worst, after {:.1f} ms to open {}\n",
               times[count / 2] * 1e3, times.back() * 1e3, opening * 1e3, what);
}

RecordingClient::RecordingClient(const std::filesystem::path& file, std::size_t bytes_a_tick)
    : writer_(must(capture::Writer::create(file, capture::new_header(capture::Kind::client)))),
      bytes_a_tick_(bytes_a_tick) {
    hear({replica::encode(replica::Welcome{})}, {});
}

void RecordingClient::take(const record::Frame& frame) {
    if (frame.catalogue) {
        history_.begin(*frame.catalogue);
        hear(replica::catalogue_messages(*frame.catalogue), frame.step.tick);
    }
    history_.record(*frame.state);
    hear(sender_.pages(history_, frame.events, 0, bytes_a_tick_), frame.step.tick);
    flush_if_due(writer_, frame.step.tick);
    sender_.acknowledge(replica::Inputs{.acknowledgements = decoder_.take_acknowledgements()});
}

void RecordingClient::hear(const std::vector<Bytes>& messages, Ticks tick) {
    for (const Bytes& message : messages) {
        must(decoder_.decode(message));
        writer_.message(capture::time_of(tick), message);
    }
}

} // namespace skerry::capture_bench
