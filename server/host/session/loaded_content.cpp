#include "server/host/session/loaded_content.hpp"

#include "server/document/files.hpp"
#include "server/document/findings.hpp"

namespace skerry::host {
namespace {

constexpr Milliseconds look_interval{150};

Result<LoadedContent> load_docking_game(const Settings& settings, const ContentFiles& files) {
    const content::Loaded loaded = content::load(files.data);
    if (!loaded.content) {
        return Error{document::text_of(loaded.problems)};
    }
    if (!settings.land.empty() && loaded.content->find_land(settings.land) == nullptr) {
        const auto lands = document::names_in(loaded.content->lands, &content::Land::id);
        return Error{"there is no land " + document::in_quotes(settings.land) + "; " +
                     document::suggestion(settings.land, lands)};
    }
    return LoadedContent{
        .content = loaded.content, .setup = {.land = settings.land}, .warnings = loaded.problems};
}

Result<LoadedContent> load_scenario(const Settings& settings, const ContentFiles& files) {
    if (!files.scenario) {
        return Error{"cannot read the scenario " + settings.scenario.string() + ": " + files.scenario_fault};
    }
    // Only the file's name is passed, because players see reload errors and must not see the host's folders.
    const scenario::Loaded loaded =
        scenario::load_text(*files.scenario, files.data, settings.scenario.filename().string());
    if (!loaded.scenario) {
        return Error{document::text_of(loaded.problems)};
    }
    return LoadedContent{loaded.scenario->content, loaded.scenario->setup, loaded.scenario->players,
                         loaded.problems};
}

/// Saves before version 3 do not name their land. The lands that there were then took turns, by the cycle.
std::string land_before_campaigns(const content::Content& content, std::uint32_t cycle) {
    constexpr auto released = core::names("gull_shoal", "reedmire", "drowned_keep");
    std::vector<std::string> in_turn;
    for (const content::Land& land : content.lands) {
        // A land that names no chapters is the host's own, since every bundled one does.
        if (land.departs && (!land.chapters || std::ranges::count(released, land.id) > 0)) {
            in_turn.push_back(land.id);
        }
    }
    return in_turn.empty() ? "" : in_turn[cycle % in_turn.size()];
}

} // namespace

ContentWatcher::ContentWatcher(Settings settings, ContentFiles loaded)
    : settings_(std::move(settings)), loaded_(std::move(loaded)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

std::optional<Result<LoadedContent>> ContentWatcher::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(outcome_, std::nullopt);
}

void ContentWatcher::run(const std::stop_token& stop) {
    ContentFiles seen = loaded_;
    while (!stop.stop_requested()) {
        std::this_thread::sleep_for(look_interval);
        const ContentFiles before = std::exchange(seen, read_content_files(settings_));
        // Two reads in a row must agree, so that a half-written file is not loaded.
        if (seen.same_as(before) && !seen.same_as(loaded_)) {
            loaded_ = seen;
            Result<LoadedContent> loaded = load_content(settings_, loaded_);
            const std::scoped_lock lock(mutex_);
            outcome_ = std::move(loaded);
        }
    }
}

bool ContentFiles::same_as(const ContentFiles& other) const {
    return data.bytes == other.data.bytes && scenario == other.scenario &&
           document::text_of(data.problems) == document::text_of(other.data.problems);
}

sim::Join LoadedContent::join(Seat seat) const {
    return places.empty() ? sim::Join{seat} : places[index_of(seat) % places.size()].join(seat);
}

ContentFiles read_content_files(const Settings& settings) {
    const auto scenario = settings.scenario.empty() ? Error{} : content::read_named_file(settings.scenario);
    return {content::read_data(settings.data), scenario ? std::optional(*scenario) : std::nullopt,
            scenario ? "" : scenario.error().message};
}

Result<LoadedContent> load_content(const Settings& settings, const ContentFiles& files) {
    auto loaded =
        settings.scenario.empty() ? load_docking_game(settings, files) : load_scenario(settings, files);
    if (loaded) {
        loaded->setup.seed = settings.seed.value_or(loaded->setup.seed);
        loaded->setup.difficulty = settings.difficulty.value_or(loaded->setup.difficulty);
    }
    return loaded;
}

LoadedContent resumed_from(const WorldProgress& progress, const Settings& settings, LoadedContent loaded) {
    sim::Setup& setup = loaded.setup;
    setup.seed = progress.seed;
    setup.cycle = progress.cycle;
    setup.bank = progress.bank;
    setup.difficulty = settings.difficulty.value_or(progress.difficulty);
    setup.progress = progress.campaign;
    // A world that nobody has played in has no land yet either, and starts where any new one does.
    if (setup.progress.docked.empty() && (progress.cycle > 0 || progress.bank > 0)) {
        setup.progress.docked = land_before_campaigns(*loaded.content, progress.cycle);
    }
    const auto harvested = progress.harvested.find(sim::land_for(*loaded.content, setup).id);
    setup.harvested = harvested == progress.harvested.end() ? std::vector<Vec2>{} : harvested->second;
    loaded.saved = progress;
    return loaded;
}

} // namespace skerry::host
