#include "server/host/operations.hpp"

#include "server/content/document/value.hpp"
#include "server/host/log.hpp"

namespace skerry::host {
namespace {

/// Whether what the server prints ends up in a journal or a container's log, which more people can read than
/// should have the invite.
bool output_is_kept(const Settings& settings) {
    Texts environment = process_environment();
    const auto goes_to_a_log = [&](int stream) {
        const FileStamp output = FileStamp::of(stream);
        // A container's engine logs the output of its first process.
        return environment["JOURNAL_STREAM"] == fmt::format("{}:{}", output.device, output.inode) ||
               (looks_like_a_container(environment) && output.same_file_as(FileStamp::of("/proc/1/fd/1")));
    };
    const std::string& service = environment["SYSTEMD_EXEC_PID"];
    if (service == std::to_string(getpid()) || goes_to_a_log(STDOUT_FILENO)) {
        return true;
    }
    // The rest may be piping the output on to a log, unless a program has started the server to read it.
    const bool under_a_script = service == std::to_string(getppid()) && isatty(STDOUT_FILENO) == 0;
    return !settings.stop_with_stdin &&
           (settings.in_container || settings.agones_port || under_a_script || goes_to_a_log(STDERR_FILENO));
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
    : metrics_(std::move(metrics)), host_(std::move(host)), desk_{host_.get(), net::Clock::now()},
      hides_invite_(output_is_kept(host_->settings())) {
    const Settings& settings = host_->settings();
    if (auto listener = admin::Listener::open(settings.state_dir)) {
        listener_ = std::move(*listener);
        host_->storage().check_regularly(listener_->file_keeper());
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
        agones_.emplace(*settings.agones_port, settings.agones_linger, settings.public_address);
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
}

bool Operations::stop() {
    const Result<Done> saved = host_->stop();
    if (!saved) {
        log::write(log::Level::error, "the latest progress could not be saved: " + saved.error().message);
    }
    desk_.stopped = saved;
    if (listener_) {
        listener_->service(net::Clock::now(), [](const admin::Words& /*words*/) {
            return admin::Answer(Failure{core::exit_status::no_answer, "the server is stopping"});
        });
    }
    return static_cast<bool>(saved);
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
        host_->set_public_address(*address);
        located_by_agones_ = true;
    }
    if (agones_->pulse(now, !host_->game().party().seats().all_free(),
                       located_by_agones_ ? host_->advert().invite.text() : "")) {
        host_->door().shut();
    }
}

void Operations::print_invite_if_new() {
    if (host_->advert().invite != printed_) {
        printed_ = host_->advert().invite;
        const std::string how_to_ask =
            fmt::format("for the invite, run: skerry-server admin --state-dir {} invite",
                        content::in_quotes(host_->settings().state_dir.string()));
        log::print(Report::of(hides_invite_ ? Fields{{"ask", how_to_ask}, {"reach", host_->advert().reach}}
                                            : admin::invite_fields(host_->advert()))
                       .text);
    }
}

} // namespace skerry::host
