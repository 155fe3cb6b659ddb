#pragma once

#include "server/record/frame.hpp"
#include "shared/replica/messages/decoder.hpp"
#include "shared/replica/snapshot/sender.hpp"
#include "tests/bench/cpu_clock.hpp"

#include <stdexcept>

// The parts that the hour's figures and the hordes' have in common.

namespace skerry::capture_bench {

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
void flush_if_due(capture::Writer& writer, Ticks tick);

/// Removes the files of an earlier run if that is allowed, and makes their folder.
Result<Done> clear_outputs(std::span<const std::filesystem::path> files, bool force);
void copy_without_index(const std::filesystem::path& from, const std::filesystem::path& to);
/// Opens a capture as the window does, seeks to random moments, and prints how long those took.
void time_seeking(const std::filesystem::path& file, std::size_t count, std::string_view what);

/// Records what a client is sent over a link with no loss, whose acknowledgements take a tick.
class RecordingClient {
public:
    explicit RecordingClient(const std::filesystem::path& file,
                             std::size_t bytes_a_tick = replica::SnapshotSender::unlimited);

    /// The frame must not have been packed yet.
    void take(const record::Frame& frame);
    void finish() { must(writer_.finish()); }

private:
    void hear(const std::vector<Bytes>& messages, Ticks tick);

    capture::Writer writer_;
    std::size_t bytes_a_tick_;
    replica::SnapshotHistory history_;
    replica::SnapshotSender sender_{Seat{}};
    replica::Decoder decoder_;
};

} // namespace skerry::capture_bench
