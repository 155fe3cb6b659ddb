#include "server/host/agones/agones.hpp"

#include "server/document/files.hpp"
#include "server/host/telemetry/log.hpp"
#include "shared/text/text.hpp"

#include <algorithm>
#include <condition_variable>
#include <span>
#include <utility>

namespace skerry::host {
namespace {

constexpr Milliseconds sidecar_timeout{1000};

std::string text_at(const document::Value& object, std::string_view key) {
    const document::Value* const member = object.find(key);
    return member == nullptr ? "" : member->text;
}

std::span<const document::Value> items_at(const document::Value& object, std::string_view key) {
    const document::Value* const member = object.find(key);
    return member == nullptr ? std::span<const document::Value>() : member->items;
}

/// An invite has one address from Agones, and many friends could not reach an IPv6 one.
bool fits_an_invite(const std::string& host) {
    return host.find(':') == std::string::npos && static_cast<bool>(net::parse_endpoint(host + ":1", 0));
}

std::string usable_host_in(const document::Value& status) {
    if (std::string chosen = text_at(status, "address"); fits_an_invite(chosen)) {
        return chosen;
    }
    // The list also holds the pod's own addresses, on which the GameServer's port is not open. On a node that
    // prefers IPv6, an internal name is less sure to lead to IPv4 than an internal address is.
    for (const std::string_view type : {"ExternalDNS", "ExternalIP", "InternalIP", "InternalDNS"}) {
        for (const document::Value& entry : items_at(status, "addresses")) {
            if (text_at(entry, "type") == type && fits_an_invite(text_at(entry, "address"))) {
                return text_at(entry, "address");
            }
        }
    }
    return "";
}

std::uint16_t game_port_in(const document::Value& status) {
    const std::span<const document::Value> ports = items_at(status, "ports");
    if (ports.empty()) {
        return 0;
    }
    const auto named = std::ranges::find(ports, "default",
                                         [](const document::Value& port) { return text_at(port, "name"); });
    std::uint16_t port = 0;
    return text::read_number(text_at(named == ports.end() ? ports.front() : *named, "port"), port) ? port : 0;
}

constexpr Milliseconds round_interval{250};
constexpr std::chrono::seconds health_interval{2};
/// A loop that has not ticked for this long has stalled.
constexpr std::chrono::seconds stall_limit{2};
/// A change that the sidecar took, but that the GameServer still does not show, is asked for again.
constexpr std::chrono::seconds repeat_interval{2};
/// Agones fills in the address soon after the pod starts, so this many answers without one merit a warning.
constexpr int max_answers_without_address = 8;

/// Tracks what Agones has been told. Each round sends whatever is still missing, which retries any failure.
class Lifecycle {
public:
    Lifecycle(Sidecar sidecar, std::optional<net::Endpoint> public_address)
        : sidecar_(std::move(sidecar)), given_(std::move(public_address)) {}

    /// Returns the server's address, in the one round that learns it.
    std::optional<net::Endpoint> round(const Agones::LoopState& loop, core::Time now) {
        if (has_stalled(loop, now)) {
            return std::nullopt;
        }
        if (now >= health_due_ && sidecar_.health()) {
            health_due_ = std::max(health_due_ + health_interval, now + health_interval - round_interval);
        }
        if (loop.over) {
            // The sidecar keeps only the last state that it was asked for, so nothing may follow this.
            shut_down();
            return std::nullopt;
        }
        publish(loop.invite, now);
        const bool settled = ready_ && seen_.invite == loop.invite && (!loop.used || allocated());
        if (settled || !fetch()) {
            return std::nullopt;
        }
        become_ready(loop.invite);
        if (loop.used) {
            become_allocated(now);
        }
        return located_ ? std::nullopt : locate();
    }

private:
    bool has_stalled(const Agones::LoopState& loop, core::Time now) {
        const bool stalled_before = std::exchange(stalled_, !loop.at || now - *loop.at > stall_limit);
        if (stalled_ && !stalled_before) {
            log::warning("Agones: the loop has stalled, so no health is reported");
        }
        return stalled_;
    }

    bool fetch() {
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
                                       "and the node has no IPv4 address or host name. "
                                       "Use nodes that have one, or set SKERRY_PUBLIC_ADDRESS",
                                       text::plain_text(seen_.address, seen_.address.size())));
            }
        } else if (++answers_without_address_ == max_answers_without_address) {
            log::warning("Agones: the GameServer has no IPv4 address or host name with a port, so this "
                         "server is not ready; asking again");
        }
        return std::nullopt;
    }

    void publish(const std::string& invite, core::Time now) {
        const bool due = invite != published_ || (invite != seen_.invite && now >= publish_due_);
        if (!invite.empty() && due && sidecar_.annotate("invite", invite)) {
            published_ = invite;
            publish_due_ = now + repeat_interval;
        }
    }

    /// Reports Ready only once the GameServer shows the invite, so that an allocator finds it there.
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

    /// A fleet that scales down spares only allocated servers, and a player may have come with no allocator.
    void become_allocated(core::Time now) {
        // A server that will never be ready can still be joined, with an invite from the admin command.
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
    core::Time health_due_;
    core::Time publish_due_;
    core::Time allocate_due_;
    std::int64_t answers_without_address_ = 0;
    bool stalled_ = true; ///< The loop counts as stalled until its first tick.
    bool located_ = false;
    bool unreachable_ = false;
    bool ready_ = false;
    bool allocation_asked_ = false;
    bool shutdown_asked_ = false;
};

} // namespace

bool Sidecar::annotate(std::string_view key, std::string_view value) {
    const std::string body =
        fmt::format(R"({{"key": {}, "value": {}}})", document::in_quotes(key), document::in_quotes(value));
    return ask({"PUT", "/metadata/annotation", body}).has_value();
}

std::optional<std::string> Sidecar::ask(const http::Request& request) {
    const Result<std::string> answer = http::ask_localhost(port_, request, sidecar_timeout, stop_);
    if (answer) {
        if (failing_.erase(request.path) > 0) {
            log::info("Agones: {} {} has succeeded", request.method, request.path);
        }
        return *answer;
    }
    if (!stop_.stop_requested() && failing_.insert(request.path).second) {
        log::warning("Agones: {} {} failed ({}); trying again", request.method, request.path,
                     answer.error().message);
    }
    return std::nullopt;
}

GameServer parse_game_server(std::string_view json) {
    document::Findings ignored;
    const std::optional<document::Value> root = document::parse("/gameserver", json, ignored);
    const document::Value* const status = root ? root->find("status") : nullptr;
    if (status == nullptr) {
        return {};
    }
    const document::Value* const metadata = root->find("object_meta");
    const document::Value* const annotations = metadata == nullptr ? nullptr : metadata->find("annotations");
    return {.state = text_at(*status, "state"),
            .address = text_at(*status, "address"),
            .usable_host = usable_host_in(*status),
            .port = game_port_in(*status),
            .invite = annotations == nullptr ? "" : text_at(*annotations, "agones.dev/sdk-invite")};
}

Agones::Agones(std::uint16_t sidecar_port, std::chrono::seconds linger,
               std::optional<net::Endpoint> public_address)
    : linger_(linger), public_address_(std::move(public_address)),
      thread_([this, sidecar_port](const std::stop_token& stop) { run(sidecar_port, stop); }) {}

bool Agones::heartbeat(core::Time now, bool occupied, std::string invite) {
    std::unique_lock lock(mutex_);
    const bool used = state_.used || occupied;
    empty_since_ = used && !occupied ? std::optional(empty_since_.value_or(now)) : std::nullopt;
    const bool ends = !state_.over && empty_since_ && now - *empty_since_ >= linger_;
    state_ = {.at = now, .used = used, .over = state_.over || ends, .invite = std::move(invite)};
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

Agones::LoopState Agones::latest_state() {
    const std::scoped_lock lock(mutex_);
    return state_;
}

void Agones::run(std::uint16_t sidecar_port, const std::stop_token& stop) {
    Lifecycle lifecycle(Sidecar(sidecar_port, stop), public_address_);
    std::condition_variable_any stopped;
    while (!stop.stop_requested()) {
        const std::optional<net::Endpoint> address = lifecycle.round(latest_state(), Clock::now());
        std::unique_lock lock(mutex_);
        if (address) {
            address_ = address;
        }
        stopped.wait_for(lock, stop, round_interval, [] { return false; });
    }
}

} // namespace skerry::host
