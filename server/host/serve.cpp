#include "server/host/serve.hpp"

#include "server/host/host.hpp"
#include "server/host/log.hpp"
#include "server/host/pacer.hpp"

#include <utility> // Before Asio, which needs it and does not include it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <iostream>

namespace skerry::host {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

/// How long a stopping server waits for its players to have heard.
constexpr net::Milliseconds farewell_limit{1000};

/// Asked directly, because Asio would make the descriptor non-blocking for all who share it.
bool standard_input_has_closed() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    std::array<char, 256> discarded{};
    return poll(&input, 1, 0) > 0 && read(STDIN_FILENO, discarded.data(), discarded.size()) <= 0;
}

/// Wakes the host for each tick, datagram and signal, on one thread.
class EventLoop {
public:
    EventLoop(Host& host, bool stop_with_stdin)
        : host_(&host), stop_with_stdin_(stop_with_stdin), socket_(io_, static_cast<int>(host.socket())) {}
    /// The descriptor is ENet's to close.
    ~EventLoop() { socket_.release(); }
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;

    int run() {
        signals_.async_wait([this](const error_code& /*error*/, int /*signal*/) { stop("a signal"); });
        await_datagrams();
        await_tick();
        io_.run();
        return exit_status_;
    }

private:
    void await_datagrams() {
        socket_.async_wait(asio::posix::descriptor_base::wait_read, [this](const error_code& error) {
            if (!error) {
                host_->receive(net::Clock::now());
                await_datagrams();
            }
        });
    }

    void await_tick() {
        timer_.expires_at(pacer_.due());
        timer_.async_wait([this](const error_code& /*error*/) {
            on_tick(net::Clock::now());
            pace(net::Clock::now());
            await_tick();
        });
    }

    void on_tick(net::Time now) {
        if (stop_with_stdin_ && standard_input_has_closed()) {
            stop("the end of standard input");
        }
        if (!leave_by_) {
            host_->tick(now);
            return;
        }
        host_->receive(now);
        if (host_->everyone_has_left() || now >= *leave_by_) {
            io_.stop();
        }
    }

    void pace(net::Time now) {
        const auto lost = std::chrono::duration_cast<net::Milliseconds>(pacer_.advance(now));
        if (lost.count() > 0 && !host_->game().paused() && overload_log_limit_.allows(now)) {
            log::warning("overloaded: {} ms behind, so the game slows down", lost.count());
        }
    }

    void stop(std::string_view cause) {
        if (leave_by_) {
            return;
        }
        log::info("stopping on {}", cause);
        leave_by_ = net::Clock::now() + farewell_limit;
        if (!host_->stop()) {
            log::write(log::Level::error, "the latest progress could not be saved");
            exit_status_ = core::exit_status::failed;
        }
    }

    Host* host_;
    bool stop_with_stdin_;
    asio::io_context io_{1};
    asio::posix::stream_descriptor socket_;
    asio::steady_timer timer_{io_};
    asio::signal_set signals_{io_, SIGINT, SIGTERM};
    Pacer pacer_{net::Clock::now()};
    RateLimit overload_log_limit_{std::chrono::seconds(10), 1};
    std::optional<net::Time> leave_by_; ///< Present once it is stopping.
    int exit_status_ = core::exit_status::fine;
};

Texts environment() {
    Texts variables;
    for (char* const* entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
            variables.emplace(text.substr(0, equals), text.substr(equals + 1));
        }
    }
    return variables;
}

int report(const Failure& failure) {
    std::cerr << failure.message << '\n';
    return failure.exit_status;
}

} // namespace

int serve(const Texts& flags) {
    // Whoever reads the log may die first, and the players must still be told.
    std::signal(SIGPIPE, SIG_IGN);
    const auto settings = resolve_settings(flags, environment());
    if (!settings) {
        return report(bad_input(settings.error().message));
    }
    const auto host = Host::open(*settings);
    if (!host) {
        return report(host.error());
    }
    // Signals are caught from here on, so whoever has seen the invite may send one.
    EventLoop loop(**host, settings->stop_with_stdin);
    const Advert& advert = (*host)->advert();
    std::cout << fmt::format("invite: {}\nreach: {}\nlocal: {}\n", advert.invite.text(), advert.reach,
                             advert.local.text())
              << std::flush;
    return loop.run();
}

} // namespace skerry::host
