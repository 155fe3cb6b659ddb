#include "server/host/stage.hpp"

#include "server/content/document/findings.hpp"
#include "server/host/small_file.hpp"

namespace skerry::host {
namespace {

Result<Stage> load_docking_game(const Settings& settings, const StageFiles& files) {
    const content::Loaded loaded = content::load(files.data);
    if (!loaded.content) {
        return Error{content::text_of(loaded.problems)};
    }
    if (!settings.land.empty() && loaded.content->find_land(settings.land) == nullptr) {
        const auto lands = content::names_in(loaded.content->lands, &content::Land::id);
        return Error{"there is no land " + content::in_quotes(settings.land) + "; " +
                     content::suggestion(settings.land, lands)};
    }
    return Stage{.content = loaded.content, .setup = {.land = settings.land}, .warnings = loaded.problems};
}

Result<Stage> load_scenario(const Settings& settings, const StageFiles& files) {
    if (!files.scenario) {
        return Error{"cannot read the scenario " + settings.scenario.string()};
    }
    // Players are told of a failed reload, and the host's folders are none of their business.
    const scenario::Loaded loaded =
        scenario::load_text(*files.scenario, files.data, settings.scenario.filename());
    if (!loaded.scenario) {
        return Error{content::text_of(loaded.problems)};
    }
    return Stage{loaded.scenario->content, loaded.scenario->setup, loaded.scenario->players, loaded.problems};
}

} // namespace

bool StageFiles::same_as(const StageFiles& other) const {
    return data.bytes == other.data.bytes && scenario == other.scenario &&
           content::text_of(data.problems) == content::text_of(other.data.problems);
}

sim::Join Stage::join(Seat seat) const {
    return places.empty() ? sim::Join{seat} : places[index_of(seat) % places.size()].join(seat);
}

StageFiles read_stage_files(const Settings& settings) {
    return {content::read_data(settings.data),
            settings.scenario.empty() ? std::nullopt : read_small_file(settings.scenario)};
}

Result<Stage> load_stage(const Settings& settings, const StageFiles& files) {
    auto stage =
        settings.scenario.empty() ? load_docking_game(settings, files) : load_scenario(settings, files);
    if (stage) {
        stage->setup.seed = settings.seed.value_or(stage->setup.seed);
        stage->setup.difficulty = settings.difficulty.value_or(stage->setup.difficulty);
    }
    return stage;
}

} // namespace skerry::host
