#include "server/host/watcher.hpp"

#include <utility>

namespace skerry::host {
namespace {

constexpr net::Milliseconds look_interval{150};

} // namespace

Watcher::Watcher(Settings settings, StageFiles loaded)
    : settings_(std::move(settings)), loaded_(std::move(loaded)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

std::optional<Result<Stage>> Watcher::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(outcome_, std::nullopt);
}

void Watcher::run(const std::stop_token& stop) {
    StageFiles seen = loaded_;
    while (!stop.stop_requested()) {
        std::this_thread::sleep_for(look_interval);
        const StageFiles before = std::exchange(seen, read_stage_files(settings_));
        // Two looks must agree, so that a file is not loaded half written.
        if (seen.same_as(before) && !seen.same_as(loaded_)) {
            loaded_ = seen;
            Result<Stage> stage = load_stage(settings_, loaded_);
            const std::scoped_lock lock(mutex_);
            outcome_ = std::move(stage);
        }
    }
}

} // namespace skerry::host
