#pragma once

#include "server/host/failure.hpp"
#include "server/host/report.hpp"
#include "shared/core/result.hpp"

#include <functional>
#include <optional>
#include <variant>

namespace skerry::host::admin {

using Answer = Result<Report, Failure>;

/// Asked after each tick from the next on, until it has the answer.
using Later = std::function<std::optional<Answer>()>;

/// An answer whose caller is kept waiting until the server has exited.
struct Parting {
    Report report;
};

using Outcome = std::variant<Answer, Later, Parting>;

} // namespace skerry::host::admin
