#include "server/balance/bounds.hpp"

#include "server/balance/chapter.hpp"

#include <limits>

namespace skerry::balance {
namespace {

constexpr double no_upper_bound = std::numeric_limits<double>::infinity();

double share_lost(const Summary& summary) {
    return static_cast<double>(summary.outcomes[index_of(Outcome::lost)]) /
           static_cast<double>(summary.fights);
}

Conditions without_dodging(Conditions conditions) {
    conditions.dodges = false;
    return conditions;
}

Conditions alone(Conditions conditions) {
    conditions.party = 1;
    return conditions;
}

Result<std::vector<FightResult>> fights_in(std::int32_t chapter, const Result<Stage>& stage,
                                           const Conditions& conditions, std::uint32_t threads) {
    const Result<Stage> staged = stage ? in_chapter(*stage, chapter) : stage;
    const Result<Trial> trial = staged ? make_trial(*staged, conditions) : staged.error();
    if (!trial) {
        return trial.error();
    }
    return run(*trial, threads);
}

Result<LandFigures> measure_land(const std::shared_ptr<const content::Content>& content,
                                 const std::string& land, std::int32_t chapter, Conditions conditions,
                                 std::uint32_t dockings, std::uint32_t threads) {
    const auto runs =
        fights_in(chapter, dash_stage(content, land), alone(without_dodging(conditions)), threads);
    if (!runs) {
        return runs.error();
    }
    // What could be staged for a run can be staged for a docking.
    conditions.fights = dockings;
    const std::vector<FightResult> dodged =
        *fights_in(chapter, land_stage(content, land), conditions, threads);
    const std::vector<FightResult> stood =
        *fights_in(chapter, land_stage(content, land), without_dodging(conditions), threads);
    LandFigures figures{.id = land,
                        .banked = summarise(dodged).of(Measure::haul).value,
                        .banked_without_dodging = summarise(stood).of(Measure::haul).value,
                        .runners_downed = share_lost(summarise(*runs))};
    for (const FightResult& docking : dodged) {
        figures.seconds += docking.length.seconds() / dockings;
    }
    return figures;
}

} // namespace

double ChapterFigures::mean(double LandFigures::* figure) const {
    double sum = 0;
    for (const LandFigures& land : lands) {
        sum += land.*figure;
    }
    return lands.empty() ? 0 : sum / static_cast<double>(lands.size());
}

Result<ChapterFigures> measure_chapter(const std::shared_ptr<const content::Content>& content,
                                       std::int32_t chapter, Conditions conditions, std::uint32_t threads) {
    if (const Result<Stage> any = in_chapter({.content = content}, chapter); !any) {
        return any.error();
    }
    ChapterFigures figures{.chapter = chapter, .boss = content->campaign.chapters[chapter].boss};
    conditions.dodges = true;
    conditions.limit = boss_limit;

    const Result<Stage> boss = boss_stage(*content, figures.boss);
    const auto dodged = fights_in(chapter, boss, conditions, threads);
    if (!dodged) {
        return dodged.error();
    }
    Conditions careful = alone(conditions);
    careful.overlooks_one_in = careful_overlook;
    figures.boss_seconds = summarise(*dodged).of(Measure::time_to_kill).value;
    figures.boss_won = summarise(*dodged).of(Measure::won).value;
    figures.boss_wipes_without_dodging =
        share_lost(summarise(*fights_in(chapter, boss, without_dodging(conditions), threads)));
    figures.boss_won_alone = summarise(*fights_in(chapter, boss, careful, threads)).of(Measure::won).value;

    const std::vector<std::string> lands = lands_of_chapter(content, chapter);
    for (const std::string& land : lands) {
        const auto dockings =
            static_cast<std::uint32_t>((conditions.fights + lands.size() - 1) / lands.size());
        const Result<LandFigures> measured =
            measure_land(content, land, chapter, conditions, dockings, threads);
        if (!measured) {
            return measured.error();
        }
        figures.lands.push_back(*measured);
    }
    return figures;
}

std::vector<Bound> bounds_of(const ChapterFigures& figures) {
    const double banked = figures.mean(&LandFigures::banked);
    const double without = figures.mean(&LandFigures::banked_without_dodging);
    return {{"dodging_pays", banked == 0 ? 0 : banked / without, {1.5, no_upper_bound}},
            {"runners_downed", figures.mean(&LandFigures::runners_downed), {0.5, 1}},
            {"boss_seconds", figures.boss_seconds, {60, 150}},
            {"boss_won", figures.boss_won, {0.8, 1}},
            {"boss_wipes_without_dodging", figures.boss_wipes_without_dodging, {0.5, 1}},
            {"boss_won_alone", figures.boss_won_alone, {0.5, 1}}};
}

} // namespace skerry::balance
