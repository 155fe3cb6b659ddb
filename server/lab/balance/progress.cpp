#include "server/lab/balance/progress.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ostream>

namespace skerry::lab {
namespace {

constexpr Milliseconds quiet_at_first{2000};
constexpr Milliseconds between_redraws{200};
constexpr Milliseconds between_log_lines{5000};

} // namespace

Progress::Progress(std::ostream& out, bool is_terminal, std::uint64_t total, core::Time began)
    : out_(&out), is_terminal_(is_terminal), total_(total), began_(began), due_(began + quiet_at_first) {}

void Progress::show(std::uint64_t done, core::Time now) {
    if (now < due_ || done == 0) {
        return;
    }
    due_ = now + (is_terminal_ ? between_redraws : between_log_lines);
    const double each = std::chrono::duration<double>(now - began_).count() / static_cast<double>(done);
    const std::string line = fmt::format("{} of {} fights, about {:.0f} s left", done, total_,
                                         std::ceil(each * static_cast<double>(total_ - done)));
    if (is_terminal_) {
        width_ = std::max(width_, line.size());
        *out_ << fmt::format("\r{:<{}}", line, width_) << std::flush;
    } else {
        *out_ << line << '\n' << std::flush;
    }
}

void Progress::clear() {
    if (width_ > 0) {
        *out_ << fmt::format("\r{:{}}\r", "", width_) << std::flush;
        width_ = 0;
    }
}

} // namespace skerry::lab
