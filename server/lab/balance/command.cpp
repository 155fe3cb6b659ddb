#include "server/lab/balance/command.hpp"

#include "server/balance/bounds.hpp"
#include "server/balance/chapter.hpp"
#include "server/balance/fight.hpp"
#include "server/lab/balance/campaign.hpp"
#include "server/lab/balance/progress.hpp"
#include "server/lab/balance/study.hpp"
#include "server/lab/output.hpp"
#include "server/lab/timeline/timeline.hpp"
#include "shared/core/program.hpp"
#include "shared/platform/directories.hpp"
#include "shared/platform/output_file.hpp"
#include "shared/platform/process.hpp"

#include <fmt/format.h>

#include <iostream>
#include <thread>

namespace skerry::lab {
namespace {

struct DataFolder {
    std::string name;
    document::DataFiles files;
    std::shared_ptr<const content::Content> content;
};

/// Sets a subject's stage under a folder's data. A stage holds a copy of the content, so each is made only
/// when it is needed.
using StageMaker = std::function<Result<balance::Stage>(const DataFolder&)>;

Result<balance::Stage> load_scenario_stage(const std::string& file, const DataFolder& folder) {
    const scenario::Loaded loaded = scenario::load_file(file, folder.files);
    if (!loaded.scenario) {
        print_problems(loaded.problems);
        hint_at_data_option(document::text_of(loaded.problems), folder.name);
        return Error{"the scenario " + file + " does not load"};
    }
    return balance::scenario_stage(*loaded.scenario, std::filesystem::path(file).filename().string());
}

std::vector<std::string> roster_of(const std::vector<DataFolder>& folders) {
    std::vector<std::string> ids;
    for (const DataFolder& folder : folders) {
        for (const enemy::defs::Enemy& enemy : folder.content->enemies) {
            const auto has_it = [&](const DataFolder& any) { return any.content->find_enemy(enemy.id); };
            if (!has_it(folders.front()) || !has_it(folders.back())) {
                std::cerr << fmt::format("note: {} is left out, because it is only in {}\n", enemy.id,
                                         folder_words(folder.name));
            } else if (&folder == &folders.front()) {
                ids.push_back(enemy.id);
            }
        }
    }
    return ids;
}

std::vector<StageMaker> stage_makers(const BalanceOptions& options, const std::vector<DataFolder>& folders) {
    std::vector<StageMaker> makers;
    const auto add = [&](const std::vector<std::string>& names, auto make) {
        for (const std::string& name : names) {
            makers.emplace_back([name, make](const DataFolder& folder) { return make(name, folder); });
        }
    };
    const auto pack = [](const std::string& name, const DataFolder& folder) {
        return balance::pack_stage(*folder.content, name);
    };
    add(options.packs, pack);
    add(options.roster ? roster_of(folders) : std::vector<std::string>{}, pack);
    add(options.waves, [](const std::string& land, const DataFolder& folder) {
        return balance::wave_stage(*folder.content, land);
    });
    add(options.lands, [](const std::string& land, const DataFolder& folder) {
        return balance::land_stage(folder.content, land);
    });
    add(options.scenarios, load_scenario_stage);
    add(options.bosses, [](const std::string& boss, const DataFolder& folder) {
        return balance::boss_stage(*folder.content, boss);
    });
    add(options.runs, [](const std::string& land, const DataFolder& folder) {
        return balance::dash_stage(folder.content, land);
    });
    return makers;
}

balance::Conditions conditions_of(const BalanceOptions& options) {
    balance::Conditions conditions;
    if (options.campaign || options.bounds) {
        conditions.party = 4;
        conditions.technique = "all";
    }
    if (!options.bosses.empty() || options.bounds) {
        conditions.limit = balance::boss_limit;
    }
    conditions.party = options.party.value_or(conditions.party);
    conditions.reaction = options.reaction ? Ticks::from_seconds(*options.reaction) : conditions.reaction;
    conditions.dodges = !options.no_dodge;
    conditions.overlooks_one_in = options.overlook.value_or(conditions.overlooks_one_in);
    conditions.hesitation = Ticks::from_seconds(options.hesitate);
    conditions.technique = options.technique.empty() ? conditions.technique : options.technique;
    conditions.difficulty = options.difficulty;
    conditions.limit = options.limit ? Ticks::from_seconds(*options.limit) : conditions.limit;
    conditions.seed = options.seed;
    return conditions;
}

std::uint32_t threads_of(const BalanceOptions& options) {
    return options.threads.value_or(std::max(std::thread::hardware_concurrency(), 1U));
}

Result<balance::Trial> trial_of(const StageMaker& make, const DataFolder& folder,
                                const BalanceOptions& options) {
    Result<balance::Stage> stage = make(folder);
    if (stage && options.chapter) {
        stage = in_chapter(std::move(*stage), static_cast<std::int32_t>(*options.chapter) - 1);
    }
    balance::Conditions conditions = conditions_of(options);
    conditions.fights =
        options.fights.value_or(stage && stage->is_docking() ? default_dockings : default_fights);
    Result<balance::Trial> trial = stage ? make_trial(std::move(*stage), conditions) : stage.error();
    if (!trial && !options.versus.empty()) {
        return Error{fmt::format("in {}, {}", folder_words(folder.name), trial.error().message)};
    }
    return trial;
}

/// Sets every stage once, so that a slip in the last name is not found after minutes of fighting.
Result<std::uint64_t> count_fights(const std::vector<StageMaker>& makers,
                                   const std::vector<DataFolder>& folders, const BalanceOptions& options) {
    std::uint64_t fights = 0;
    for (const StageMaker& make : makers) {
        for (const DataFolder& folder : folders) {
            const Result<balance::Trial> trial = trial_of(make, folder, options);
            if (!trial) {
                return trial.error();
            }
            fights += trial->conditions.fights;
        }
    }
    return fights;
}

Sample sample_of(std::span<const balance::FightResult> fights) {
    Sample sample{summarise(fights), values_of(balance::Measure::time_to_kill, fights),
                  values_of(balance::Measure::damage_taken, fights)};
    std::ranges::sort(sample.times);
    std::ranges::sort(sample.damages);
    return sample;
}

Result<Study> carry_out_study(const std::vector<StageMaker>& makers, const std::vector<DataFolder>& folders,
                              const BalanceOptions& options) {
    const Result<std::uint64_t> total = count_fights(makers, folders, options);
    if (!total) {
        return total.error();
    }
    Study study{conditions_of(options)};
    std::ranges::transform(folders, std::back_inserter(study.folders), &DataFolder::name);
    const std::uint32_t threads = threads_of(options);
    Progress progress(std::cerr, platform::is_terminal(platform::standard_error), *total, Clock::now());
    std::uint64_t done = 0;
    for (const StageMaker& make : makers) {
        Subject& subject = study.subjects.emplace_back();
        std::vector<std::vector<balance::FightResult>> runs;
        for (const DataFolder& folder : folders) {
            const Result<balance::Trial> trial = trial_of(make, folder, options);
            if (!trial) {
                return trial.error();
            }
            runs.push_back(balance::run(
                *trial, threads, [&](std::uint32_t more) { progress.show(done + more, Clock::now()); }));
            done += runs.back().size();
            subject.name = trial->stage.name;
            subject.is_docking = trial->stage.is_docking();
            subject.chapter = trial->stage.aim == balance::Aim::boss || options.chapter
                                  ? std::optional(trial->stage.setup.progress.chapter + 1)
                                  : std::nullopt;
            subject.difficulty = trial->stage.setup.difficulty;
            subject.samples.push_back(sample_of(runs.back()));
        }
        if (study.compares()) {
            subject.changes = balance::compare(runs.front(), runs.back());
        }
    }
    progress.clear();
    std::vector<balance::Change*> changes;
    for (Subject& subject : study.subjects) {
        for (balance::Change& change : subject.changes) {
            changes.push_back(&change);
        }
    }
    balance::judge_together(changes);
    return study;
}

int tell_one_fight(const balance::Trial& trial, std::uint32_t number) {
    balance::Fight fight(trial, number - 1);
    Timeline timeline(fight.world(), std::cout);
    while (!fight.over()) {
        timeline.tell(fight.step(timeline.listener()));
    }
    timeline.finish();
    const balance::FightResult result = fight.result();
    const std::string_view outcome =
        result.outcome == balance::Outcome::timed_out ? "timed out" : name_of(result.outcome);
    std::cout << fmt::format("fight {}: {} after {:.1f} s, with {} damage taken and {}\n", number, outcome,
                             result.length.seconds(), result.damage_taken, counted(result.downs, "down"));
    return flush_output(core::exit_status::fine);
}

platform::OutputRules plot_rules(const BalanceOptions& options) {
    platform::OutputRules rules{options.force, {options.scenarios.begin(), options.scenarios.end()}};
    rules.inputs.emplace_back(platform::bundled_data_dir());
    // A plot may be kept in a data folder and made again, because no SVG file is ever loaded.
    if (!options.svg.ends_with(".svg")) {
        rules.inputs.insert(rules.inputs.end(), {options.overlay, options.versus});
    }
    return rules;
}

Result<Done> check_whole_game_usage(const BalanceOptions& options, bool has_subjects) {
    if (has_subjects || (options.campaign && options.bounds) || !options.versus.empty() ||
        !options.svg.empty() || options.timeline || options.limit) {
        return Error{
            "--campaign and --bounds each go alone, with no subject, --versus, --svg, --timeline or --limit"};
    }
    if (options.campaign && (options.chapter || options.fights)) {
        return Error{"--campaign plays every chapter once, so it goes with no --chapter or --fights"};
    }
    if (options.bounds && options.no_dodge) {
        return Error{"--bounds plays both with and without dodging, so it goes with no --no-dodge"};
    }
    return Done{};
}

Result<Done> check_usage(const BalanceOptions& options) {
    const std::size_t subjects = options.packs.size() + options.waves.size() + options.lands.size() +
                                 options.scenarios.size() + options.bosses.size() + options.runs.size();
    if (options.campaign || options.bounds) {
        return check_whole_game_usage(options, subjects > 0 || options.roster);
    }
    if (subjects == 0 && !options.roster) {
        return Error{
            "there is nothing to fight; name an enemy, or give --roster, --wave, --land, --scenario, "
            "--boss, --run, --campaign or --bounds"};
    }
    if (options.timeline && (subjects != 1 || options.roster || options.json || !options.svg.empty() ||
                             !options.versus.empty())) {
        return Error{"--timeline tells one fight of one subject, and goes with no --json, --svg or --versus"};
    }
    if (options.svg.empty()) {
        return Done{};
    }
    if (platform::same_file(options.svg, platform::standard_output_path) &&
        !platform::same_file(options.svg, platform::null_device_path)) {
        return Error{"standard output is for the results, so --svg needs another file"};
    }
    return platform::check_output(options.svg, plot_rules(options));
}

} // namespace

int measure_balance(const BalanceOptions& options) {
    if (const Result<Done> usable = check_usage(options); !usable) {
        return refuse(usable.error());
    }
    std::vector<DataFolder> folders{{options.overlay}};
    if (!options.versus.empty()) {
        folders.push_back({options.versus});
    }
    for (DataFolder& folder : folders) {
        folder.files = content::read_data(folder.name);
        const content::Loaded loaded = content::load(folder.files);
        print_problems(loaded.problems);
        if (!loaded.content) {
            return refuse({folder_words(folder.name) + " does not load"});
        }
        folder.content = loaded.content;
    }
    if (options.campaign) {
        return tell_campaign(folders.front().content, conditions_of(options), options);
    }
    if (options.bounds) {
        return tell_bounds(folders.front().content, conditions_of(options), threads_of(options), options);
    }
    const std::vector<StageMaker> makers = stage_makers(options, folders);
    const auto refuse_subject = [&](const Error& error) {
        const int status = refuse(error);
        hint_at_data_option(error.message, folders.front().name);
        return status;
    };
    if (options.timeline) {
        const Result<balance::Trial> trial = trial_of(makers.front(), folders.front(), options);
        return trial ? tell_one_fight(*trial, *options.timeline) : refuse_subject(trial.error());
    }
    const Result<Study> study = carry_out_study(makers, folders, options);
    if (!study) {
        return refuse_subject(study.error());
    }
    std::cout << (options.json ? json_of(*study) + '\n' : table_of(*study));
    const Result<Done> plotted =
        options.svg.empty() ? Done{}
                            : platform::write_output(options.svg, plot_of(*study), plot_rules(options));
    if (!plotted) {
        std::cerr << "error: " << plotted.error().message << '\n';
    }
    return flush_output(plotted ? core::exit_status::fine : core::exit_status::failed);
}

} // namespace skerry::lab
