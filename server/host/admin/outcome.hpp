#pragma once

#include "server/host/failure.hpp"
#include "server/host/report.hpp"
#include "shared/core/result.hpp"

#include <functional>
#include <future>
#include <optional>
#include <variant>

namespace skerry::host::admin {

using Answer = Result<Report, Failure>;

/// Asked after each tick from the next on, until it has the answer.
using Later = std::function<std::optional<Answer>()>;

/// An answer whose caller, if it is a success, is kept waiting until the server has exited.
struct Parting {
    Later later;
};

using Outcome = std::variant<Answer, Later, Parting>;

/// Answers with `then` once another thread has done its part.
template <typename T, typename Then>
Later once_ready(std::shared_future<T> future, Then then) {
    return [future = std::move(future), then = std::move(then)]() -> std::optional<Answer> {
        if (future.wait_for(std::chrono::seconds{}) != std::future_status::ready) {
            return std::nullopt;
        }
        return then(future.get());
    };
}

} // namespace skerry::host::admin
