#include "server/host/operations.hpp"

#include "server/host/log.hpp"

namespace skerry::host {
namespace {

/// What the host has given wins. It may know a name for the node, but hardly the port that Agones chose.
net::Endpoint overridden(const net::Endpoint& from_agones, const std::optional<net::Endpoint>& given) {
    return given ? net::Endpoint{given->host, given->port == 0 ? from_agones.port : given->port}
                 : from_agones;
}

} // namespace

Result<std::unique_ptr<Operations>, Failure> Operations::open(const Settings& settings) {
    // First, so that a start that fails here has made no world.
    auto metrics = settings.metrics ? Metrics::listen(*settings.metrics) : std::unique_ptr<Metrics>();
    if (!metrics) {
        return cannot_run(metrics.error().message + ". Choose another address for --metrics");
    }
    auto opened = Host::open(settings);
    if (!opened) {
        return opened.error();
    }
    return std::unique_ptr<Operations>(new Operations(std::move(*metrics), std::move(*opened)));
}

Operations::Operations(std::unique_ptr<Metrics> metrics, std::unique_ptr<Host> host)
    : metrics_(std::move(metrics)), host_(std::move(host)), desk_{host_.get(), net::Clock::now()} {
    const Settings& settings = host_->settings();
    if (auto listener = admin::Listener::open(settings.state_dir)) {
        listener_ = std::move(*listener);
    } else {
        log::warning("{}. The game goes on without admin and health; for those, give a --state-dir on a "
                     "local file system",
                     listener.error().message);
    }
    if (metrics_) {
        metrics_->post(desk_.readings());
        log::info("metrics are at {}", metrics_->url());
    }
    if (settings.agones_port) {
        agones_.emplace(*settings.agones_port, settings.agones_linger);
    } else if (host_->advert().needs_address) {
        log::warning("this server can be joined from {}", host_->advert().reach);
    }
    print_invite_if_new();
}

void Operations::tick(net::Time now) {
    if (listener_) {
        listener_->service(now, [this](const admin::Words& words) { return carry_out(desk_, words); });
    }
    const Ticks before = host_->game().state().tick;
    host_->tick(now);
    if (host_->game().state().tick != before) {
        desk_.ticks.add(net::Clock::now() - now);
    }
    if (metrics_) {
        metrics_->post(desk_.readings());
    }
    if (agones_) {
        attend_to_agones(now);
    }
    print_invite_if_new();
    log::drain();
}

void Operations::note_slowdown(net::Time now, net::Clock::duration lost) {
    if (lost.count() == 0 || host_->game().paused()) {
        return;
    }
    desk_.ticks.written_off += lost;
    if (overload_log_limit_.allows(now)) {
        log::warning("overloaded: {} ms behind, so the game slows down",
                     std::chrono::duration_cast<net::Milliseconds>(lost).count());
    }
}

void Operations::attend_to_agones(net::Time now) {
    if (const std::optional<net::Endpoint> address = agones_->take_address()) {
        host_->set_public_address(overridden(*address, host_->settings().public_address));
        located_by_agones_ = true;
    }
    agones_->pulse(now, !host_->game().party().seats().all_free(),
                   located_by_agones_ ? host_->advert().invite.text() : "");
}

void Operations::print_invite_if_new() {
    if (host_->advert().invite != printed_) {
        printed_ = host_->advert().invite;
        log::print(Report::of(admin::invite_fields(host_->advert())).text);
    }
}

} // namespace skerry::host
