#pragma once

#include "server/host/settings.hpp"
#include "server/scenario/scenario.hpp"

namespace skerry::host {

/// The bytes of every file that a stage is loaded from.
struct StageFiles {
    content::DataFiles data;
    std::optional<std::string> scenario;

    bool same_as(const StageFiles& other) const;
};

/// What is played: the content, and how the world and its newcomers start.
struct Stage {
    std::shared_ptr<const content::Content> content;
    sim::Setup setup;
    std::vector<scenario::Player> places; ///< A scenario's players, whose places the seats take in turn.
    content::Problems warnings;

    sim::Join join(Seat seat) const;
};

StageFiles read_stage_files(const Settings& settings);

/// The error has a line for each problem.
Result<Stage> load_stage(const Settings& settings, const StageFiles& files);

} // namespace skerry::host
