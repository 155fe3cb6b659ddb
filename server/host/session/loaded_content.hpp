#pragma once

#include "server/host/config/settings.hpp"
#include "server/host/storage/world_progress.hpp"
#include "server/scenario/scenario.hpp"

#include <mutex>
#include <thread>

namespace skerry::host {

/// The bytes of every file that the content is loaded from.
struct ContentFiles {
    document::DataFiles data;
    std::optional<std::string> scenario;
    std::string scenario_fault; ///< Why the scenario could not be read.

    bool same_as(const ContentFiles& other) const;
};

/// The content to play, with the starting state of the world and of the players who join it.
struct LoadedContent {
    std::shared_ptr<const content::Content> content;
    sim::Setup setup;
    std::vector<scenario::Player> places; ///< Seats take the places of a scenario's players in turn.
    document::Problems warnings;
    // These two are empty in a scenario.
    std::string world_name;
    WorldProgress saved;

    sim::Join join(Seat seat) const;
};

ContentFiles read_content_files(const Settings& settings);

/// Parses and checks the files. The error has a line for each problem.
Result<LoadedContent> load_content(const Settings& settings, const ContentFiles& files);

/// Returns the content set up to carry on with a saved world.
LoadedContent resumed_from(const WorldProgress& progress, const Settings& settings, LoadedContent loaded);

/// Loads the content again whenever its files change, on a thread of its own so that no tick waits for it. It
/// compares bytes, which works with every editor's way of saving and on every file system.
class ContentWatcher {
public:
    /// `loaded` holds the files that the running content came from.
    ContentWatcher(Settings settings, ContentFiles loaded);

    /// Returns the outcome of the latest load, once.
    std::optional<Result<LoadedContent>> take();

private:
    void run(const std::stop_token& stop);

    Settings settings_;
    ContentFiles loaded_;
    std::mutex mutex_;
    std::optional<Result<LoadedContent>> outcome_; ///< Guarded by the mutex.
    std::jthread thread_;                          ///< It comes last, so that it starts last and stops first.
};

} // namespace skerry::host
