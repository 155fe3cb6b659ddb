#include "server/host/serve.hpp"

#include "server/document/value.hpp"
#include "server/host/admin/commands.hpp"
#include "server/host/agones/agones.hpp"
#include "server/host/host.hpp"
#include "shared/platform/resources.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include <iostream>

namespace skerry::host {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

/// A stopping server waits this long for its players to hear that it is stopping.
constexpr Milliseconds farewell_limit{1000};

/// Returns whether the server's output ends up in a journal or a container's log, which more people can read
/// than should have the invite.
bool output_is_kept(const Settings& settings) {
    if (platform::is_service() || platform::goes_to_a_log(platform::standard_output)) {
        return true;
    }
    // In these cases the output may be piped on to a log, unless a program has started the server to read it.
    const bool under_a_script =
        platform::parent_is_service() && !platform::is_terminal(platform::standard_output);
    return !settings.stop_with_stdin && (settings.in_container || settings.agones_port || under_a_script ||
                                         platform::goes_to_a_log(platform::standard_error));
}

/// Wakes the host for each tick, datagram and signal, on one thread. Around each tick it serves the admin
/// socket, and updates the printed invite, the metrics and Agones.
class EventLoop {
public:
    /// `metrics` is null unless they were asked for.
    EventLoop(asio::io_context& io, Host& host, Metrics* metrics)
        : io_(&io), host_(&host), metrics_(metrics), context_{&host, Clock::now()},
          hides_invite_(output_is_kept(host.settings())),
          socket_(io,
                  host.gateway().transport().local_address().ip.is_v4() ? asio::ip::udp::v4()
                                                                        : asio::ip::udp::v6(),
                  static_cast<asio::ip::udp::socket::native_handle_type>(host.socket())),
          timer_(io) {
        const Settings& settings = host.settings();
        if (auto server = admin::Server::open(settings.state_dir)) {
            admin_ = std::move(*server);
            host.storage().check_regularly(admin_->repair_job());
        } else {
            log::warning("{}. The game goes on without admin and health; for those, give a --state-dir on a "
                         "local file system",
                         server.error().message);
        }
        if (metrics_ != nullptr) {
            metrics_->post(context_.stats());
            log::info("metrics are at {}", metrics_->url());
        }
        if (settings.agones_port) {
            agones_.emplace(*settings.agones_port, std::chrono::seconds(settings.agones_linger),
                            settings.public_address);
        } else if (host.addresses().needs_address) {
            log::warning("this server can be joined from {}", host.addresses().reach);
        }
        print_invite_if_new();
    }
    ~EventLoop() {
        error_code ignored;
        socket_.release(ignored); // The transport owns the socket, and closes it.
    }
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;

    int run(asio::signal_set& signals) {
        signals.async_wait([this](const error_code& /*error*/, int /*signal*/) { stop("a signal"); });
        pacer_ = Pacer(Clock::now());
        await_datagrams();
        await_tick();
        io_->run();
        return context_.stopped && !*context_.stopped ? core::exit_status::failed : core::exit_status::fine;
    }

private:
    void await_datagrams() {
        socket_.async_wait(asio::socket_base::wait_read, [this](const error_code& error) {
            if (!error) {
                host_->receive(Clock::now());
                await_datagrams();
            }
        });
    }

    void await_tick() {
        timer_.expires_at(pacer_.due());
        timer_.async_wait([this](const error_code& /*error*/) {
            on_timer(Clock::now());
            const core::Time ended = Clock::now();
            note_slowdown(ended, pacer_.advance(ended));
            await_tick();
        });
    }

    void on_timer(core::Time now) {
        if (host_->settings().stop_with_stdin && platform::standard_input_has_closed()) {
            stop("the end of standard input");
        }
        if (context_.stop_asked) {
            stop("the admin command");
        }
        if (!leave_by_) {
            tick(now);
            return;
        }
        host_->receive(now);
        if (host_->everyone_has_left() || now >= *leave_by_) {
            io_->stop();
        }
    }

    void tick(core::Time now) {
        if (admin_) {
            admin_->service(now,
                            [this](const admin::Words& words) { return run_in_server(context_, words); });
        }
        const Ticks before = host_->game().state().tick;
        host_->tick(now);
        if (host_->game().state().tick != before) {
            const Clock::duration took = Clock::now() - now;
            context_.ticks.add(took);
            context_.recent_ticks.add(took, now - pacer_.due());
        }
        if (metrics_ != nullptr) {
            metrics_->post(context_.stats());
        }
        if (agones_) {
            update_agones(now);
        }
        print_invite_if_new();
    }

    void stop(std::string_view cause) {
        if (leave_by_) {
            return;
        }
        log::info("stopping on {}", cause);
        const Result<Done>& saved = context_.stopped.emplace(host_->stop());
        if (!saved) {
            log::write(log::Level::error, "the latest progress could not be saved: " + saved.error().message);
        }
        // This answers whoever asked for the stop, and refuses any new command.
        if (admin_) {
            admin_->service(Clock::now(), [](const admin::Words& /*words*/) {
                return admin::Answer(Failure{"the server is stopping", core::exit_status::no_answer});
            });
        }
        leave_by_ = Clock::now() + farewell_limit;
    }

    void note_slowdown(core::Time now, Clock::duration lost) {
        if (lost.count() == 0 || host_->game().paused()) {
            return;
        }
        context_.ticks.written_off += lost;
        if (overload_log_limit_.allows(now)) {
            log::warning("overloaded: {} ms behind, so the game slows down",
                         std::chrono::duration_cast<Milliseconds>(lost).count());
        }
    }

    void update_agones(core::Time now) {
        if (const std::optional<net::Endpoint> address = agones_->take_address()) {
            host_->set_public_address(*address);
            located_by_agones_ = true;
        }
        if (agones_->heartbeat(now, !host_->game().party().seats().all_free(),
                               located_by_agones_ ? host_->addresses().invite.text() : "")) {
            host_->gateway().shut();
        }
    }

    void print_invite_if_new() {
        const InviteAddresses& addresses = host_->addresses();
        if (addresses.invite != printed_.invite || addresses.reach != printed_.reach) {
            if (!printed_.reach.empty() && addresses.invite.endpoints != printed_.invite.endpoints) {
                log::info("the invite's addresses have changed: if you have sent it, send the new one");
            }
            printed_ = addresses;
            const std::string how_to_ask =
                fmt::format("for the invite, run: skerry-server admin --state-dir {} invite",
                            document::in_quotes(host_->settings().state_dir.string()));
            const Fields hint{{"ask", how_to_ask}, {"reach", addresses.reach}};
            log::print(Report::of(hides_invite_ ? hint : admin::invite_fields(addresses)).text);
        }
    }

    asio::io_context* io_;
    Host* host_;
    Metrics* metrics_;
    admin::Context context_;
    std::unique_ptr<admin::Server> admin_; ///< It is null if the socket could not be made.
    std::optional<Agones> agones_;
    bool located_by_agones_ = false;
    bool hides_invite_;
    InviteAddresses printed_;
    core::RateLimit overload_log_limit_{std::chrono::seconds(10), 1};
    asio::ip::udp::socket socket_;
    asio::steady_timer timer_;
    Pacer pacer_{core::Time()};
    std::optional<core::Time> leave_by_; ///< It is present once the server is stopping.
};

} // namespace

int serve(const Settings& settings) {
    platform::fill_closed_standard_streams();
    // Whoever reads the log may die first, and the players must still be told that the server stops.
    platform::survive_closed_pipes();
    log::set_format(settings.log_format);
    for (const std::string& warning : unknown_variables(platform::environment())) {
        log::write(log::Level::warning, warning);
    }
    asio::io_context io{1};
    // Signals are caught from the start, because PID 1 never hears of a signal that it has no handler for.
    asio::signal_set signals(io);
    for (const int number : platform::stop_signals()) {
        signals.add(number);
    }
    // The metrics port is opened first, so that a start that fails there has made no world.
    const auto metrics = settings.metrics ? Metrics::listen(*settings.metrics) : std::unique_ptr<Metrics>();
    const auto host = metrics
                          ? Host::open(settings)
                          : cannot_run(metrics.error().message + ". Choose another address for --metrics");
    if (host) {
        // Parsing the data takes far more memory than playing it.
        platform::release_free_memory();
        return EventLoop(io, **host, metrics->get()).run(signals);
    }
    if (settings.log_format == log::Format::json) {
        log::write_lines(log::Level::error, host.error().message);
    } else {
        std::cerr << net::without_invites(host.error().message) << '\n';
    }
    return host.error().exit_status;
}

} // namespace skerry::host
