#include "server/lab/balance/campaign.hpp"

#include "server/balance/bounds.hpp"
#include "server/balance/campaign.hpp"
#include "server/lab/balance/json.hpp"
#include "server/lab/balance/study.hpp"
#include "server/lab/columns.hpp"
#include "server/lab/output.hpp"
#include "shared/core/program.hpp"
#include "shared/platform/process.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <iostream>

namespace skerry::lab {
namespace {

using balance::ChapterFigures;
using balance::LandFigures;

std::string minutes_words(double seconds) {
    const std::int64_t whole = std::llround(seconds);
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string percent_words(double share) {
    return fmt::format("{:.0f}%", 100 * share);
}

std::string game_heading(const balance::Conditions& conditions) {
    return fmt::format("{}; on {}\n\n", party_words(conditions),
                       name_of(conditions.difficulty.value_or(world::Difficulty{})));
}

/// How long the work will take is not known, so a person who is watching is told only what it has come to.
void show_at_terminal(const std::string& doing) {
    if (platform::is_terminal(platform::standard_error)) {
        std::cerr << fmt::format("\r{:40}\r", doing) << std::flush;
    }
}

int print_game_json(const balance::Conditions& conditions, const BalanceOptions& options, const Json& more) {
    Json json = joined(json_heading(conditions, options.overlay), more);
    json["difficulty"] = name_of(conditions.difficulty.value_or(world::Difficulty{}));
    std::cout << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
    return flush_output(core::exit_status::fine);
}

double factor_of(Ratio ratio) {
    return ratio.permille / 1000.0;
}

Json campaign_json(const balance::CampaignResult& result) {
    Json json{{"finished", result.finished},
              {"seconds", result.length.seconds()},
              {"first_enemy_hp", factor_of(result.first_enemy_hp)},
              {"next_enemy_hp", factor_of(result.next_enemy_hp)},
              {"dockings", Json::array()}};
    for (const balance::DockingRecord& docking : result.dockings) {
        json["dockings"].push_back({{"land", docking.land},
                                    {"chapter", docking.chapter + 1},
                                    {"prosperity", docking.prosperity},
                                    {"seconds", docking.length.seconds()},
                                    {"banked", docking.banked},
                                    {"kills", docking.kills},
                                    {"downs", docking.downs},
                                    {"wipes", docking.wipes},
                                    {"bought", docking.bought},
                                    {"ended_chapter", docking.ended_chapter}});
    }
    return json;
}

std::string campaign_table(const balance::CampaignResult& result) {
    std::vector<Row> rows{
        {"", "chapter", "prosperity", "land", "time", "banked", "kills", "downs", "wipes", "bought"}};
    for (const balance::DockingRecord& docking : result.dockings) {
        rows.push_back({std::to_string(rows.size()), std::to_string(docking.chapter + 1),
                        std::to_string(docking.prosperity),
                        docking.land + (docking.ended_chapter ? " (won)" : ""),
                        minutes_words(docking.length.seconds()), std::to_string(docking.banked),
                        std::to_string(docking.kills), std::to_string(docking.downs),
                        std::to_string(docking.wipes), fmt::to_string(fmt::join(docking.bought, " "))});
    }
    const std::int32_t minutes = result.length.count / (one_second * 60).count;
    const std::string span = fmt::format("{} h {} min and {}", minutes / 60, minutes % 60,
                                         counted(result.dockings.size(), "docking"));
    const std::string verdict =
        result.finished
            ? fmt::format("finished after {}; the next campaign opens with enemies' health x{:g}, "
                          "where this one had x{:g}",
                          span, factor_of(result.next_enemy_hp), factor_of(result.first_enemy_hp))
            : "not finished after " + span;
    return in_columns(rows, "rrrlrrrrrl") + '\n' + verdict + '\n';
}

Json chapter_json(const ChapterFigures& figures) {
    Json json{{"chapter", figures.chapter + 1}, {"boss", figures.boss}, {"lands", Json::array()}};
    for (const LandFigures& land : figures.lands) {
        json["lands"].push_back({{"land", land.id},
                                 {"seconds", land.seconds},
                                 {"banked", land.banked},
                                 {"banked_without_dodging", land.banked_without_dodging},
                                 {"runners_downed", land.runners_downed}});
    }
    for (const balance::Bound& bound : bounds_of(figures)) {
        json["bounds"][std::string(bound.name)] = {{"value", bound.value},
                                                   {"min", bound.allowed.min},
                                                   {"max", bound.allowed.max},
                                                   {"holds", bound.holds()}};
    }
    return json;
}

Row land_row(const ChapterFigures& figures, const LandFigures& land) {
    return {std::to_string(figures.chapter + 1),
            land.id,
            minutes_words(land.seconds),
            fmt::format("{:.0f}", land.banked),
            fmt::format("{:.0f}", land.banked_without_dodging),
            land.banked_without_dodging > 0 ? fmt::format("{:.2f}", land.banked / land.banked_without_dodging)
                                            : "",
            percent_words(land.runners_downed)};
}

std::string bounds_table(const std::vector<ChapterFigures>& chapters) {
    std::vector<Row> lands{
        {"chapter", "land", "time", "banked", "without dodging", "ratio", "runners downed"}};
    std::vector<Row> bosses{{"chapter", "boss", "lasts", "won", "wiped without dodging", "won alone"}};
    std::vector<std::string> broken;
    for (const ChapterFigures& figures : chapters) {
        for (const LandFigures& land : figures.lands) {
            lands.push_back(land_row(figures, land));
        }
        lands.push_back(land_row(figures, {"(mean)", figures.mean(&LandFigures::banked),
                                           figures.mean(&LandFigures::banked_without_dodging),
                                           figures.mean(&LandFigures::seconds),
                                           figures.mean(&LandFigures::runners_downed)}));
        bosses.push_back({std::to_string(figures.chapter + 1), figures.boss,
                          figure_words(balance::Measure::time_to_kill, figures.boss_seconds),
                          percent_words(figures.boss_won), percent_words(figures.boss_wipes_without_dodging),
                          percent_words(figures.boss_won_alone)});
        for (const balance::Bound& bound : bounds_of(figures)) {
            if (!bound.holds()) {
                broken.push_back(fmt::format("{} in chapter {}", bound.name, figures.chapter + 1));
            }
        }
    }
    return in_columns(lands, "rlrrrrr") + '\n' + in_columns(bosses, "rlrrrr") + '\n' +
           (broken.empty() ? "every bound holds\n"
                           : fmt::format("out of bounds: {}\n", fmt::join(broken, ", ")));
}

} // namespace

int tell_campaign(const std::shared_ptr<const content::Content>& content,
                  const balance::Conditions& conditions, const BalanceOptions& options) {
    std::size_t dockings = 0;
    const Result<balance::CampaignResult> result =
        play_campaign(content, conditions, [&](const balance::DockingRecord& docking) {
            show_at_terminal(fmt::format("docking {}, in chapter {}", ++dockings, docking.chapter + 1));
        });
    show_at_terminal("");
    if (!result) {
        return refuse(result.error());
    }
    if (options.json) {
        return print_game_json(conditions, options, {{"campaign", campaign_json(*result)}});
    }
    std::cout << game_heading(conditions) << campaign_table(*result);
    return flush_output(core::exit_status::fine);
}

int tell_bounds(const std::shared_ptr<const content::Content>& content, balance::Conditions conditions,
                std::uint32_t threads, const BalanceOptions& options) {
    conditions.fights = options.fights.value_or(default_bound_fights);
    // Data with no chapters is asked for its first, so that the refusal names the cause.
    const std::size_t last =
        options.chapter.value_or(std::max<std::size_t>(content->campaign.chapters.size(), 1));
    std::vector<ChapterFigures> chapters;
    for (std::size_t chapter = options.chapter.value_or(1); chapter <= last; ++chapter) {
        show_at_terminal(fmt::format("chapter {} of {}", chapter, last));
        const Result<ChapterFigures> figures =
            measure_chapter(content, static_cast<std::int32_t>(chapter) - 1, conditions, threads);
        show_at_terminal("");
        if (!figures) {
            return refuse(figures.error());
        }
        chapters.push_back(*figures);
    }
    if (options.json) {
        Json json = Json::array();
        std::ranges::transform(chapters, std::back_inserter(json), chapter_json);
        return print_game_json(conditions, options, {{"fights", conditions.fights}, {"chapters", json}});
    }
    std::cout << game_heading(conditions) << bounds_table(chapters);
    return flush_output(core::exit_status::fine);
}

} // namespace skerry::lab
