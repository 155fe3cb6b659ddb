#include "server/host/serve.hpp"

#include "server/host/log.hpp"
#include "server/host/operations.hpp"
#include "server/host/pacer.hpp"

#include <utility> // Before Asio, which needs it and does not include it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <fcntl.h>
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

/// Otherwise the next file to be opened would take a closed one's number, and the log might be written to it.
void fill_closed_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDWR);
        }
    }
}

/// Wakes the host for each tick, datagram and signal, on one thread.
class EventLoop {
public:
    EventLoop(asio::io_context& io, Operations& operations)
        : io_(&io), operations_(&operations), host_(&operations.host()),
          socket_(io, static_cast<int>(host_->socket())), timer_(io) {}
    /// The descriptor is ENet's to close.
    ~EventLoop() { socket_.release(); }
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;

    int run(asio::signal_set& signals) {
        signals.async_wait([this](const error_code& /*error*/, int /*signal*/) { stop("a signal"); });
        await_datagrams();
        await_tick();
        io_->run();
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
            const net::Time ended = net::Clock::now();
            operations_->note_slowdown(ended, pacer_.advance(ended));
            await_tick();
        });
    }

    void on_tick(net::Time now) {
        if (host_->settings().stop_with_stdin && standard_input_has_closed()) {
            stop("the end of standard input");
        }
        if (operations_->stop_asked()) {
            stop("the admin command");
        }
        if (!leave_by_) {
            operations_->tick(now);
            return;
        }
        host_->receive(now);
        if (host_->everyone_has_left() || now >= *leave_by_) {
            io_->stop();
        }
    }

    void stop(std::string_view cause) {
        if (leave_by_) {
            return;
        }
        log::info("stopping on {}", cause);
        if (!operations_->stop()) {
            exit_status_ = core::exit_status::failed;
        }
        leave_by_ = net::Clock::now() + farewell_limit;
    }

    asio::io_context* io_;
    Operations* operations_;
    Host* host_;
    asio::posix::stream_descriptor socket_;
    asio::steady_timer timer_;
    Pacer pacer_{net::Clock::now()};
    std::optional<net::Time> leave_by_; ///< Present once it is stopping.
    int exit_status_ = core::exit_status::fine;
};

int open_and_run(const Settings& settings) {
    asio::io_context io{1};
    // Caught from the start: as PID 1 a process never hears of a signal that it has no handler for.
    asio::signal_set signals(io, SIGINT, SIGTERM);
    // A terminal that closes stops the server as cleanly, unless nohup has said to carry on.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        signals.add(SIGHUP);
    }
    const auto operations = Operations::open(settings);
    if (operations) {
        return EventLoop(io, **operations).run(signals);
    }
    if (settings.log_format == log::Format::json) {
        log::write_lines(log::Level::error, operations.error().message);
    } else {
        std::cerr << net::without_invites(operations.error().message) << '\n';
    }
    return operations.error().exit_status;
}

} // namespace

int serve(const Settings& settings) {
    fill_closed_standard_streams();
    // Whoever reads the log may die first, and the players must still be told.
    std::signal(SIGPIPE, SIG_IGN);
    log::set_format(settings.log_format);
    for (const std::string& warning : unknown_variables(process_environment())) {
        log::write(log::Level::warning, warning);
    }
    return open_and_run(settings);
}

} // namespace skerry::host
