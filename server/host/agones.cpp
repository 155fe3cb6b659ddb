#include "server/host/agones.hpp"

#include "server/host/log.hpp"
#include "server/host/sidecar.hpp"
#include "shared/net/text.hpp"

#include <condition_variable>
#include <utility>

namespace skerry::host {
namespace {

constexpr net::Milliseconds round_interval{250};
constexpr std::chrono::seconds health_interval{2};
/// A loop that has not ticked for this long has stalled.
constexpr std::chrono::seconds stall_limit{2};
/// A change that the sidecar took, but that the GameServer still does not show, is asked for again.
constexpr std::chrono::seconds repeat_interval{2};
/// Agones fills in the address soon after the pod starts. So many answers without one are worth a warning.
constexpr int max_answers_without_address = 8;

/// What Agones has been told so far. Each round tells it what it lacks, so whatever fails is tried again.
class Lifecycle {
public:
    Lifecycle(Sidecar sidecar, std::optional<net::Endpoint> public_address)
        : sidecar_(std::move(sidecar)), given_(std::move(public_address)) {}

    /// Gives the address, in the round that learns it.
    std::optional<net::Endpoint> round(const Agones::Pulse& pulse, net::Time now) {
        if (has_stalled(pulse, now)) {
            return std::nullopt;
        }
        if (now >= health_due_ && sidecar_.health()) {
            health_due_ = std::max(health_due_ + health_interval, now + health_interval - round_interval);
        }
        if (pulse.over) {
            // The sidecar keeps only the last state that it was asked for, so nothing may follow this.
            shut_down();
            return std::nullopt;
        }
        publish(pulse.invite, now);
        const bool settled = ready_ && seen_.invite == pulse.invite && (!pulse.used || allocated());
        if (settled || !look()) {
            return std::nullopt;
        }
        become_ready(pulse.invite);
        if (pulse.used) {
            become_allocated(now);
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

    bool look() {
        const std::optional<std::string> answer = sidecar_.game_server();
        if (answer) {
            seen_ = parse_game_server(*answer);
        }
        return answer.has_value();
    }

    bool allocated() const { return seen_.state == "Allocated"; }

    std::optional<net::Endpoint> locate() {
        net::Endpoint address{given_ ? given_->host : seen_.usable_host,
                              given_ && given_->port != 0 ? given_->port : seen_.port};
        located_ = !address.host.empty() && address.port != 0;
        if (located_) {
            return address;
        }
        if (address.host.empty() && !seen_.address.empty()) {
            if (!std::exchange(unreachable_, true)) {
                log::write(log::Level::error,
                           fmt::format("Agones: this server cannot become ready: its node's address is {}, "
                                       "the node has no IPv4 address or host name, and Skerry speaks only "
                                       "IPv4. Use nodes that have one, or set SKERRY_PUBLIC_ADDRESS",
                                       net::plain_text(seen_.address, seen_.address.size())));
            }
        } else if (++answers_without_address_ == max_answers_without_address) {
            log::warning("Agones: the GameServer has no IPv4 address or host name with a port, so this "
                         "server is not ready; asking again");
        }
        return std::nullopt;
    }

    void publish(const std::string& invite, net::Time now) {
        const bool due = invite != published_ || (invite != seen_.invite && now >= publish_due_);
        if (!invite.empty() && due && sidecar_.annotate("invite", invite)) {
            published_ = invite;
            publish_due_ = now + repeat_interval;
        }
    }

    /// Only once the GameServer shows the invite, so that whoever allocates the server finds it there.
    void become_ready(const std::string& invite) {
        if (ready_ || invite.empty() || seen_.invite != invite) {
            return;
        }
        // Ready would put an allocated server, such as one whose container was restarted, back on offer.
        if (allocated() || allocation_asked_) {
            ready_ = true;
        } else if (sidecar_.ready()) {
            ready_ = true;
            log::info("Agones: ready");
        }
    }

    /// A fleet that scales down spares only the allocated, and a player may have come with no allocator.
    void become_allocated(net::Time now) {
        // One that will never be ready can still be joined, by an invite that was asked of it.
        const bool due = (ready_ || unreachable_) && now >= allocate_due_;
        if (due && !allocated() && sidecar_.allocate()) {
            allocate_due_ = now + repeat_interval;
            if (!std::exchange(allocation_asked_, true)) {
                log::info("Agones: a player has joined, so this server marks itself allocated");
            }
        }
    }

    void shut_down() {
        if (!shutdown_asked_ && sidecar_.shutdown()) {
            shutdown_asked_ = true;
            log::info("Agones: asked for shutdown; waiting for SIGTERM");
        }
    }

    Sidecar sidecar_;
    std::optional<net::Endpoint> given_;
    GameServer seen_;
    std::string published_;
    net::Time health_due_;
    net::Time publish_due_;
    net::Time allocate_due_;
    std::int64_t answers_without_address_ = 0;
    bool stalled_ = true; ///< Until its first tick.
    bool located_ = false;
    bool unreachable_ = false;
    bool ready_ = false;
    bool allocation_asked_ = false;
    bool shutdown_asked_ = false;
};

} // namespace

Agones::Agones(std::uint16_t sidecar_port, std::chrono::seconds linger,
               std::optional<net::Endpoint> public_address)
    : linger_(linger), public_address_(std::move(public_address)),
      thread_([this, sidecar_port](const std::stop_token& stop) { run(sidecar_port, stop); }) {}

bool Agones::pulse(net::Time now, bool occupied, std::string invite) {
    std::unique_lock lock(mutex_);
    const bool used = pulse_.used || occupied;
    empty_since_ = used && !occupied ? std::optional(empty_since_.value_or(now)) : std::nullopt;
    const bool ends = !pulse_.over && empty_since_ && now - *empty_since_ >= linger_;
    pulse_ = {.at = now, .used = used, .over = pulse_.over || ends, .invite = std::move(invite)};
    lock.unlock();
    if (ends) {
        log::info("Agones: the session has been empty for {} s and is over; nobody more is admitted",
                  linger_.count());
    }
    return ends;
}

std::optional<net::Endpoint> Agones::take_address() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(address_, std::nullopt);
}

Agones::Pulse Agones::latest_pulse() {
    const std::scoped_lock lock(mutex_);
    return pulse_;
}

void Agones::run(std::uint16_t sidecar_port, const std::stop_token& stop) {
    Lifecycle lifecycle(Sidecar(sidecar_port, stop), public_address_);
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
