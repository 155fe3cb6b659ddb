#include "server/host/log.hpp"

#include "server/content/document/value.hpp"
#include "server/host/outlet.hpp"
#include "shared/core/ids.hpp"
#include "shared/net/invite.hpp"
#include "shared/net/text.hpp"

#include <spdlog/pattern_formatter.h>
#include <unistd.h>

#include <array>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <sstream>
#include <thread>
#include <utility>

namespace skerry::host::log {
namespace {

constexpr std::size_t max_line_length = 1000;
constexpr net::Milliseconds reader_patience{50};
/// How long a program that is exiting waits for its log to be read.
constexpr net::Milliseconds last_words_limit{1000};

/// A stream's text that the writer's thread has not yet taken.
struct Backlog {
    std::string text;

    bool add(std::string_view more) {
        const bool fits = text.size() + more.size() <= Outlet::max_backlog;
        text += fits ? more : "";
        return fits;
    }
};

/// A log may be a file on a slow disk, so it is written by a thread of its own.
class Journal {
public:
    Journal() {
        std::thread([this] { write_for_ever(); }).detach();
    }

    void set_format(Format format) {
        const std::scoped_lock lock(mutex_);
        format_ = format;
    }

    void add(Level level, std::string_view line) {
        constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
        // Names, reasons and errors may all quote an invite.
        const std::string plain = net::without_invites(net::plain_text(line, max_line_length));
        const std::scoped_lock lock(mutex_);
        const bool json = format_ == Format::json;
        const std::string message = json ? content::in_quotes(plain) : plain;
        spdlog::memory_buf_t formatted;
        (json ? as_json_ : as_text_).format({"server", levels[index_of(level)], message}, formatted);
        dropped_ += events_.add({formatted.data(), formatted.size()}) ? 0 : 1;
        wake();
    }

    void print(std::string_view text) {
        const std::scoped_lock lock(mutex_);
        results_.add(text);
        wake();
    }

    void drain(net::Time deadline) {
        std::unique_lock lock(mutex_);
        changed_.wait_until(lock, deadline, [&] { return idle_; });
    }

private:
    void wake() {
        idle_ = false;
        changed_.notify_all();
    }

    [[noreturn]] void write_for_ever() {
        Outlet events(STDERR_FILENO);
        Outlet results(STDOUT_FILENO);
        for (bool events_taken = true, results_taken = true;;) {
            std::unique_lock lock(mutex_);
            idle_ = events_taken && results_taken && events_.text.empty() && results_.text.empty();
            changed_.notify_all();
            changed_.wait(lock, [&] { return !idle_; });
            const std::string more_events = events_taken ? std::exchange(events_.text, {}) : "";
            const std::string more_results = results_taken ? std::exchange(results_.text, {}) : "";
            const std::size_t dropped = events_taken ? std::exchange(dropped_, 0) : 0;
            lock.unlock();

            // A reader that has stalled holds the other stream up for a moment only.
            events.write(more_events);
            events_taken = events.drain(net::Clock::now() + reader_patience);
            results.write(more_results);
            results_taken = results.drain(net::Clock::now() + reader_patience);
            if (dropped > 0) {
                add(Level::warning, fmt::format("{} lines were dropped while the log was not read", dropped));
            }
        }
    }

    std::mutex mutex_; ///< Guards the rest.
    std::condition_variable changed_;
    Format format_{};
    spdlog::pattern_formatter as_text_{"%Y-%m-%d %H:%M:%S.%e %l: %v"};
    spdlog::pattern_formatter as_json_{R"({"time": "%Y-%m-%dT%H:%M:%S.%eZ", "level": "%l", "message": %v})",
                                       spdlog::pattern_time_type::utc};
    Backlog events_;
    Backlog results_;
    std::size_t dropped_ = 0;
    bool idle_ = true;
};

Journal& journal() {
    // Never destroyed, because a thread that is stuck on the disk may outlive `main`.
    static auto* const the_journal = [] {
        std::atexit([] { journal().drain(net::Clock::now() + last_words_limit); });
        return new Journal;
    }();
    return *the_journal;
}

} // namespace

void set_format(Format format) {
    journal().set_format(format);
}

void write(Level level, std::string_view line) {
    journal().add(level, line);
}

void write_lines(Level level, const std::string& text) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        write(level, line);
    }
}

void print(std::string_view text) {
    journal().print(text);
}

} // namespace skerry::host::log
