#pragma once

#include "server/host/upload/limits.hpp"
#include "shared/core/ticks.hpp"

#include <array>
#include <span>

namespace skerry::host {

/// A limit on the bytes of any 30 ticks in a row. A token bucket would not do, because it lets its whole
/// depth through on top of its rate.
class Ceiling {
public:
    explicit Ceiling(UploadLimit kbit);

    /// Begins a tick, and forgets the one of a second ago.
    void advance();
    /// Counts bytes as sent on this tick. They are negative to correct an estimate that was too high.
    void add(std::int64_t bytes);

    /// Returns how much more this tick may send.
    std::int64_t room() const { return per_second_ - last_second_; }
    /// Returns what a steady sender should plan for each tick. It leaves a little room for the unplanned.
    std::int64_t per_tick() const { return per_second_ * 24 / 25 / core::ticks_per_second; }
    std::int64_t last_second() const { return last_second_; }

private:
    std::int64_t per_second_;
    std::int64_t last_second_ = 0;
    std::array<std::int64_t, core::ticks_per_second> ticks_{}; ///< A ring.
    std::size_t newest_ = 0;
};

/// Replaces what each player wants with their share of `total`, by max-min fairness: those who want least get
/// all that they want, and the others get equal parts of the rest. What is left over is shared equally too,
/// up to `most` each, since a want is only a forecast.
void share_fairly(std::int64_t total, std::int64_t most, std::span<std::int64_t> wants);

} // namespace skerry::host
