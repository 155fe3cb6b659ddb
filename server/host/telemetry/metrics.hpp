#pragma once

#include "server/host/serve.hpp"
#include "server/host/telemetry/delivery.hpp"
#include "server/host/telemetry/http.hpp"
#include "shared/net/connection_end.hpp"

#include <algorithm>
#include <array>
#include <mutex>

// These structs hold what a server measures of itself. Every count is since the server started.

namespace skerry::host {

/// A histogram of how long whole ticks took: receiving, the step, encoding and sending.
struct TickTimes {
    /// The bounds are in microseconds. They are closest around 16 ms, which is half of a tick's time.
    static constexpr auto bounds =
        std::to_array<std::int64_t>({250,   500,   1000,  2000,  3000,  4000,  6000,  8000,  10000,  12000,
                                     14000, 15000, 16000, 18000, 20000, 25000, 33333, 50000, 100000, 250000});

    /// A count is of the ticks between its bound and the one before. The last is of those past every bound.
    std::array<std::uint64_t, bounds.size() + 1> counts{};
    std::uint64_t count = 0;
    std::uint64_t overruns = 0; ///< Ticks that took longer than a tick lasts.
    Clock::duration total{};
    Clock::duration written_off{}; ///< The time by which the game has slowed down.

    void add(Clock::duration took) {
        const std::int64_t microseconds = std::chrono::ceil<std::chrono::microseconds>(took).count();
        ++counts.at(std::ranges::lower_bound(bounds, microseconds) - bounds.begin());
        ++count;
        overruns += took > Pacer::period ? 1 : 0;
        total += took;
    }
};

struct Traffic {
    std::uint64_t bytes_sent = 0; ///< Both sizes count whole UDP payloads.
    std::uint64_t bytes_received = 0;
    /// These count the clients' unsequenced messages that arrived, and those sent up to the newest of them.
    std::uint64_t unsequenced_received = 0;
    std::uint64_t unsequenced_expected = 0;
    /// The refusals are counted by reason.
    std::array<std::uint64_t, index_of(net::EndReason::over_limit) + 1> refusals{};
};

struct ServerStats {
    TickTimes ticks;
    Traffic traffic;
    Delivery delivery;
    std::size_t enemies = 0; ///< Only the living are counted.
    std::size_t players = 0; ///< Players whose seats are held are not counted.
    std::size_t held_seats = 0;
    std::size_t seats = 0;
    bool paused = true;
    bool all_saved = true;
    std::string storage_problem; ///< It is empty while all is well.
    std::uint64_t disk_free_bytes = 0;
};

inline double seconds_in(Clock::duration time) {
    return std::chrono::duration<double>(time).count();
}

/// Formats the stats in Prometheus's text format.
std::string exposition_of(const ServerStats& stats);

/// Serves the latest stats as /metrics, from another thread. The tick waits only for them to be copied.
class Metrics {
public:
    static Result<std::unique_ptr<Metrics>> listen(const net::Address& address);

    void post(const ServerStats& stats);
    std::string url() const;

private:
    ServerStats latest();

    std::mutex mutex_;
    ServerStats stats_;                    ///< Guarded by the mutex.
    std::unique_ptr<http::Server> server_; ///< It comes last, so that it stops first.
};

} // namespace skerry::host
