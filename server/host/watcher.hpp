#pragma once

#include "server/host/stage.hpp"

#include <mutex>
#include <thread>

namespace skerry::host {

/// Loads the stage again whenever its files change, on a thread of its own so that no tick waits for it.
/// It compares bytes, which works with every editor's way of saving and on every file system.
class Watcher {
public:
    /// `loaded` is what the running stage came from.
    Watcher(Settings settings, StageFiles loaded);

    /// The outcome of the latest load, once.
    std::optional<Result<Stage>> take();

private:
    void run(const std::stop_token& stop);

    Settings settings_;
    StageFiles loaded_;
    std::mutex mutex_;
    std::optional<Result<Stage>> outcome_; ///< Guarded by the mutex.
    std::jthread thread_;                  ///< Last, so that it starts last and stops first.
};

} // namespace skerry::host
