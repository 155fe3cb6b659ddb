#include "server/host/telemetry/metrics.hpp"

#include <fmt/core.h>

namespace skerry::host {
namespace {

std::string heading_of(std::string_view name, std::string_view type, std::string_view help) {
    return fmt::format("# HELP skerry_{0} {2}\n# TYPE skerry_{0} {1}\n", name, type, help);
}

template <typename Number>
std::string metric(std::string_view name, Number value, std::string_view help) {
    return heading_of(name, name.ends_with("_total") ? "counter" : "gauge", help) +
           fmt::format("skerry_{} {}\n", name, value);
}

std::string tick_histogram(const TickTimes& ticks) {
    std::string text = heading_of("tick_duration_seconds", "histogram",
                                  "Time taken by a whole tick: receiving, step, encoding and sending.");
    std::uint64_t within = 0;
    for (std::size_t i = 0; i < TickTimes::bounds.size(); ++i) {
        within += ticks.counts[i];
        text += fmt::format("skerry_tick_duration_seconds_bucket{{le=\"{}\"}} {}\n",
                            static_cast<double>(TickTimes::bounds[i]) / 1e6, within);
    }
    return text + fmt::format("skerry_tick_duration_seconds_bucket{{le=\"+Inf\"}} {0}\n"
                              "skerry_tick_duration_seconds_sum {1}\n"
                              "skerry_tick_duration_seconds_count {0}\n",
                              ticks.count, seconds_in(ticks.total));
}

std::string refusal_counts(const Traffic& traffic) {
    std::string text = heading_of("refusals_total", "counter", "Connections that the server ended.");
    for (std::size_t i = 0; i < traffic.refusals.size(); ++i) {
        text += fmt::format("skerry_refusals_total{{reason=\"{}\"}} {}\n",
                            name_of(static_cast<net::EndReason>(i)), traffic.refusals[i]);
    }
    return text;
}

std::string player_rates(const Delivery& delivery) {
    std::string text = heading_of("player_sent_bytes_per_second", "gauge",
                                  "IP packets sent to a player in the last 30 ticks.");
    for (const Delivery::Rate& rate : delivery.rates) {
        text += fmt::format("skerry_player_sent_bytes_per_second{{seat=\"{}\"}} {}\n", index_of(rate.seat),
                            rate.bytes_a_second);
    }
    return text;
}

template <typename Measure>
std::string by_distance(std::string_view name, const replica::Staleness& staleness, std::string_view help,
                        Measure measure) {
    constexpr auto edges = replica::Staleness::edges;
    std::string text = heading_of(name, "gauge", help);
    for (std::size_t i = 0; i < staleness.bands.size(); ++i) {
        text += fmt::format("skerry_{}{{distance=\"{}{}\"}} {}\n", name, i == 0 ? 0 : edges.at(i - 1) / one_u,
                            i < edges.size() ? fmt::format("-{}", edges.at(i) / one_u) : "+",
                            measure(staleness.bands.at(i)));
    }
    return text;
}

std::string staleness_gauges(const replica::Staleness& staleness) {
    return by_distance("staleness_mean_seconds", staleness,
                       "Mean age of what players have acknowledged of enemies at that distance.",
                       [](const auto& band) { return band.mean_seconds(); }) +
           by_distance("staleness_worst_seconds", staleness, "The greatest such age.",
                       [](const auto& band) { return band.worst.seconds(); }) +
           by_distance("enemies_unknown", staleness,
                       "Enemies that a player has yet to hear of, summed over the players.",
                       [](const auto& band) { return band.missing; });
}

} // namespace

std::string exposition_of(const ServerStats& stats) {
    const Traffic& traffic = stats.traffic;
    return tick_histogram(stats.ticks) +
           metric("tick_overruns_total", stats.ticks.overruns, "Ticks that took longer than a tick lasts.") +
           metric("slowdown_seconds_total", seconds_in(stats.ticks.written_off),
                  "Time that an overloaded server gave up making up.") +
           metric("paused", stats.paused ? 1 : 0, "1 while the world is paused because it is empty.") +
           metric("enemies", stats.enemies, "Living enemies.") +
           metric("players", stats.players, "Players in the world.") +
           metric("held_seats", stats.held_seats, "Seats held for players who fell silent.") +
           metric("seats", stats.seats, "Seats in all.") +
           metric("storage_failing", stats.storage_problem.empty() ? 0 : 1,
                  "1 while the state directory cannot be written, or its disk is full.") +
           metric("unsaved", stats.all_saved ? 0 : 1,
                  "1 while progress or admissions are not yet on the disk.") +
           metric("disk_free_bytes", stats.disk_free_bytes, "Room on the state directory's disk.") +
           metric("sent_bytes_total", traffic.bytes_sent, "UDP payloads sent.") +
           metric("received_bytes_total", traffic.bytes_received, "UDP payloads received.") +
           metric("input_messages_expected_total", traffic.unsequenced_expected,
                  "Unsequenced messages that clients are known to have sent.") +
           metric("input_messages_received_total", traffic.unsequenced_received,
                  "Unsequenced messages from clients that arrived; the rest are loss.") +
           refusal_counts(traffic) + player_rates(stats.delivery) +
           staleness_gauges(stats.delivery.staleness);
}

Result<std::unique_ptr<Metrics>> Metrics::listen(const net::Address& address) {
    auto metrics = std::make_unique<Metrics>();
    auto server = http::Server::listen(address, {"/metrics", "text/plain; version=0.0.4; charset=utf-8",
                                                 [&its = *metrics] { return exposition_of(its.latest()); }});
    if (!server) {
        return server.error();
    }
    metrics->server_ = std::move(*server);
    return metrics;
}

void Metrics::post(const ServerStats& stats) {
    const std::scoped_lock lock(mutex_);
    stats_ = stats;
}

ServerStats Metrics::latest() {
    const std::scoped_lock lock(mutex_);
    return stats_;
}

std::string Metrics::url() const {
    return "http://" + server_->address().text() + "/metrics";
}

} // namespace skerry::host
