#include "server/host/agones.hpp"

#include "server/host/log.hpp"
#include "server/host/sidecar.hpp"

#include <condition_variable>
#include <utility>

namespace skerry::host {
namespace {

constexpr net::Milliseconds round_interval{250};
constexpr std::chrono::seconds health_interval{2};
/// A loop that has not ticked for this long has stalled.
constexpr std::chrono::seconds stall_limit{2};
/// Agones has the address before a server is ready. If it keeps answering without one, it may be waiting.
constexpr int max_answers_without_address = 8;

/// What Agones has been told so far. Each round tells it what it lacks, so whatever fails is tried again.
class Lifecycle {
public:
    Lifecycle(Sidecar sidecar, std::chrono::seconds linger) : sidecar_(std::move(sidecar)), linger_(linger) {}

    /// Gives the address, in the round that learns it.
    std::optional<net::Endpoint> round(const Agones::Pulse& pulse, net::Time now) {
        if (has_stalled(pulse, now)) {
            return std::nullopt;
        }
        if (now >= health_due_ && sidecar_.health()) {
            health_due_ = std::max(health_due_ + health_interval, now + health_interval - round_interval);
        }
        publish(pulse.invite);
        become_ready();
        if (!over_ && pulse.empty_since && now - *pulse.empty_since >= linger_ && sidecar_.shutdown()) {
            over_ = true;
            log::info("Agones: the session has been empty for {} s and is over; waiting for SIGTERM",
                      linger_.count());
        }
        return located_ ? std::nullopt : locate();
    }

private:
    bool has_stalled(const Agones::Pulse& pulse, net::Time now) {
        const bool stalled_before = std::exchange(stalled_, !pulse.at || now - *pulse.at > stall_limit);
        if (stalled_ && !stalled_before) {
            log::warning("Agones: the loop has stalled, so no health is reported");
        }
        return stalled_;
    }

    std::optional<net::Endpoint> locate() {
        const std::optional<std::string> answer = sidecar_.game_server();
        std::optional<net::Endpoint> address = answer ? endpoint_of_game_server(*answer) : std::nullopt;
        located_ = address.has_value();
        if (answer && !located_ && ++answers_without_address_ == max_answers_without_address) {
            log::warning("Agones: the GameServer has no IPv4 address or host name with a port; asking again");
        }
        return address;
    }

    void publish(const std::string& invite) {
        if (invite != published_ && sidecar_.annotate("invite", invite)) {
            published_ = invite;
        }
    }

    /// After the invite, so that whoever allocates the server finds it there.
    void become_ready() {
        const bool due = !published_.empty() || answers_without_address_ >= max_answers_without_address;
        if (!ready_ && due && sidecar_.ready()) {
            ready_ = true;
            log::info("Agones: ready");
        }
    }

    Sidecar sidecar_;
    std::chrono::seconds linger_;
    net::Time health_due_;
    std::int64_t answers_without_address_ = 0;
    bool stalled_ = true; ///< Until its first tick.
    bool located_ = false;
    std::string published_;
    bool ready_ = false;
    bool over_ = false;
};

} // namespace

Agones::Agones(std::uint16_t sidecar_port, std::chrono::seconds linger)
    : thread_(
          [this, sidecar_port, linger](const std::stop_token& stop) { run(sidecar_port, linger, stop); }) {}

void Agones::pulse(net::Time now, bool occupied, std::string invite) {
    used_ = used_ || occupied;
    const std::scoped_lock lock(mutex_);
    pulse_ = {now, used_ && !occupied ? std::optional(pulse_.empty_since.value_or(now)) : std::nullopt,
              std::move(invite)};
}

std::optional<net::Endpoint> Agones::take_address() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(address_, std::nullopt);
}

Agones::Pulse Agones::latest_pulse() {
    const std::scoped_lock lock(mutex_);
    return pulse_;
}

void Agones::run(std::uint16_t sidecar_port, std::chrono::seconds linger, const std::stop_token& stop) {
    Lifecycle lifecycle(Sidecar(sidecar_port, stop), linger);
    std::condition_variable_any stopped;
    while (!stop.stop_requested()) {
        const std::optional<net::Endpoint> address = lifecycle.round(latest_pulse(), net::Clock::now());
        std::unique_lock lock(mutex_);
        if (address) {
            address_ = address;
        }
        stopped.wait_for(lock, stop, round_interval, [] { return false; });
    }
}

} // namespace skerry::host
