#include "server/host/telemetry/log.hpp"

#include "server/document/value.hpp"
#include "shared/net/invite.hpp"
#include "shared/platform/process.hpp"
#include "shared/text/text.hpp"

#include <spdlog/pattern_formatter.h>

#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <sstream>
#include <thread>
#include <utility>

namespace skerry::host::log {
namespace {

constexpr std::size_t max_line_length = 1000;
constexpr Milliseconds reader_timeout{50};
/// A program that is exiting waits this long for its log to be read.
constexpr Milliseconds exit_timeout{1000};

/// A log may be a file on a slow disk, so it is written by a thread of its own.
class LogWriter {
public:
    LogWriter() {
        std::thread([this] { write_for_ever(); }).detach();
    }

    void set_format(Format format) {
        const std::scoped_lock lock(mutex_);
        format_ = format;
    }

    void add(Level level, std::string_view line) {
        // Names, reasons and errors may all quote an invite.
        const std::string plain = net::without_invites(text::plain_text(line, max_line_length));
        const std::scoped_lock lock(mutex_);
        append(level, plain);
        changed_.notify_all();
    }

    void print(std::string_view text) {
        const std::scoped_lock lock(mutex_);
        results_.add(text);
        changed_.notify_all();
    }

    void drain(core::Time deadline) {
        std::unique_lock lock(mutex_);
        changed_.wait_until(lock, deadline, [&] { return is_idle(); });
    }

private:
    bool is_idle() const { return events_.text.empty() && results_.text.empty() && dropped_ == 0; }

    [[noreturn]] void write_for_ever() {
        for (std::unique_lock lock(mutex_);; changed_.notify_all()) {
            changed_.wait(lock, [&] { return !is_idle(); });
            const std::string events = events_.text;
            const std::string results = results_.text;
            lock.unlock();
            // A reader that has stalled holds up the other stream for a moment only.
            const std::size_t events_taken =
                platform::write_until(platform::standard_error, events, Clock::now() + reader_timeout);
            const std::size_t results_taken =
                platform::write_until(platform::standard_output, results, Clock::now() + reader_timeout);
            lock.lock();
            events_.text.erase(0, events_taken);
            results_.text.erase(0, results_taken);
            if (dropped_ > 0 && events_taken == events.size()) {
                const std::size_t dropped = std::exchange(dropped_, 0);
                append(Level::warning,
                       fmt::format("{} lines were dropped while the log was not read", dropped));
            }
        }
    }

    /// The caller must hold the mutex.
    void append(Level level, const std::string& line) {
        constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
        const bool json = format_ == Format::json;
        const std::string message = json ? document::in_quotes(line) : line;
        spdlog::memory_buf_t formatted;
        (json ? as_json_ : as_text_).format({"server", levels[index_of(level)], message}, formatted);
        dropped_ += events_.add({formatted.data(), formatted.size()}) ? 0 : 1;
    }

    std::mutex mutex_; ///< It guards all the other members.
    std::condition_variable changed_;
    Format format_{};
    spdlog::pattern_formatter as_text_{"%Y-%m-%d %H:%M:%S.%e %l: %v", spdlog::pattern_time_type::local, "\n"};
    spdlog::pattern_formatter as_json_{R"({"time": "%Y-%m-%dT%H:%M:%S.%eZ", "level": "%l", "message": %v})",
                                       spdlog::pattern_time_type::utc, "\n"};
    Backlog events_;
    Backlog results_;
    std::size_t dropped_ = 0;
};

LogWriter& log_writer() {
    // The writer is never destroyed, because a thread that is stuck on the disk may outlive `main`.
    static auto* const writer = [] {
        std::atexit([] { log_writer().drain(Clock::now() + exit_timeout); });
        return new LogWriter;
    }();
    return *writer;
}

} // namespace

void set_format(Format format) {
    log_writer().set_format(format);
}

void write(Level level, std::string_view line) {
    log_writer().add(level, line);
}

void write_lines(Level level, const std::string& text) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        write(level, line);
    }
}

void print(std::string_view text) {
    log_writer().print(text);
}

} // namespace skerry::host::log
