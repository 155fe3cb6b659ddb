#pragma once

#include "server/lab/json_text.hpp"
#include "shared/core/errors.hpp"

#include <functional>
#include <optional>
#include <string>

namespace skerry::lab {

/// A fight that is read a tick at a time, so that one of any length can be compared.
struct Run {
    enum class Source : std::uint8_t { trace, scenario, capture };

    Source source{};
    /// Gives the next tick, or nothing at the end. It is an object with a whole number at "tick". A
    /// scenario's ticks are those of its trace, and a capture's have the keys of `dump`.
    std::function<Result<std::optional<Json>>()> next;
};

/// Tells a trace, a capture and a scenario apart by their bytes. `overlay` and `seed` are for a scenario.
Result<Run> open_run(const std::string& file, const std::string& overlay, std::optional<std::uint64_t> seed);

} // namespace skerry::lab
