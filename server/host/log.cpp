#include "server/host/log.hpp"

#include "server/content/document/value.hpp"
#include "server/host/outlet.hpp"
#include "shared/core/ids.hpp"
#include "shared/net/text.hpp"

#include <spdlog/pattern_formatter.h>
#include <unistd.h>

#include <array>
#include <mutex>
#include <sstream>
#include <utility>

namespace skerry::host::log {
namespace {

constexpr std::size_t max_line_length = 1000;

struct Journal {
    std::mutex mutex; ///< Guards the rest.
    Format format{};
    spdlog::pattern_formatter as_text{"%Y-%m-%d %H:%M:%S.%e %l: %v"};
    spdlog::pattern_formatter as_json{R"({"time": "%Y-%m-%dT%H:%M:%S.%eZ", "level": "%l", "message": %v})",
                                      spdlog::pattern_time_type::utc};
    Outlet results{STDOUT_FILENO};
    Outlet events{STDERR_FILENO};
    std::size_t dropped = 0;

    void add(Level level, std::string_view line) {
        constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
        const bool json = format == Format::json;
        const std::string plain = net::plain_text(line, max_line_length);
        const std::string message = json ? content::in_quotes(plain) : plain;
        spdlog::memory_buf_t formatted;
        (json ? as_json : as_text).format({"server", levels[index_of(level)], message}, formatted);
        dropped += events.write({formatted.data(), formatted.size()}) ? 0 : 1;
    }
};

Journal& journal() {
    // Never destroyed, because a thread that is stuck on the disk may outlive `main`.
    static auto* const the_journal = new Journal;
    return *the_journal;
}

} // namespace

void set_format(Format format) {
    const std::scoped_lock lock(journal().mutex);
    journal().format = format;
}

void write(Level level, std::string_view line) {
    const std::scoped_lock lock(journal().mutex);
    journal().add(level, line);
}

void write_lines(Level level, const std::string& text) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        write(level, line);
    }
}

void print(std::string_view text) {
    const std::scoped_lock lock(journal().mutex);
    journal().results.write(text);
}

void drain(net::Time deadline) {
    Journal& its = journal();
    const std::scoped_lock lock(its.mutex);
    its.results.drain(deadline);
    if (its.events.drain(deadline) && its.dropped > 0) {
        its.add(Level::warning, fmt::format("{} lines were dropped while the log was not read",
                                            std::exchange(its.dropped, 0)));
    }
}

} // namespace skerry::host::log
