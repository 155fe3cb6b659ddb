#include "server/lab/balance/study.hpp"

#include "server/lab/columns.hpp"
#include "server/lab/output.hpp"
#include "server/lab/timeline/event_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace skerry::lab {
namespace {

using balance::Estimate;
using balance::Measure;
using balance::Outcome;

std::string interval_words(Measure measure, const Estimate& estimate) {
    // Fights that all agree say nothing of how far a rare one might differ, so no interval is claimed.
    if (estimate.low == estimate.high && measure != Measure::time_to_kill) {
        return "no spread";
    }
    return figure_words(measure, estimate.low) + " to " + figure_words(measure, estimate.high);
}

std::string attack_words(const balance::AttackName& name) {
    return name.enemy + " " + name.attack;
}

/// "990 won, 10 lost (first: fight 17), 0 timed out"
std::string outcome_words(const balance::Summary& summary) {
    const auto not_won = [&](Outcome outcome, std::string_view words) {
        const std::optional<std::size_t> first = summary.first_with[index_of(outcome)];
        return fmt::format("{} {}{}", summary.outcomes[index_of(outcome)], words,
                           first ? fmt::format(" (first: fight {})", *first + 1) : "");
    };
    return fmt::format("{} won, {}, {}", summary.outcomes[index_of(Outcome::won)],
                       not_won(Outcome::lost, "lost"), not_won(Outcome::timed_out, "timed out"));
}

std::string heading_of(const Subject& subject) {
    return fmt::format(
        "{}{}, on {}: {}", subject.name,
        subject.chapter ? fmt::format(" in chapter {}", *subject.chapter) : "", name_of(subject.difficulty),
        counted(subject.samples.front().summary.fights, subject.is_docking ? "docking" : "fight"));
}

/// An attack that fired against one subject is not listed for staying unused against another.
std::string never_fired_words(const Study& study, std::size_t folder) {
    std::map<balance::AttackName, std::pair<double, double>> begun_and_fired;
    for (const Subject& subject : study.subjects) {
        for (const balance::AttackSummary& attack : subject.samples[folder].summary.attacks) {
            begun_and_fired[attack.name].first += attack.begun;
            begun_and_fired[attack.name].second += attack.fired.value;
        }
    }
    std::vector<std::string> unused;
    for (const auto& [name, uses] : begun_and_fired) {
        if (uses.second == 0) {
            unused.push_back(attack_words(name) + (uses.first > 0 ? " (always cut short)" : ""));
        }
    }
    constexpr auto sides = core::names(" before", " after");
    const std::string_view where = study.compares() ? sides[folder] : "";
    return unused.empty() ? fmt::format("every attack fired{}\n", where)
                          : fmt::format("never fired{}: {}\n", where, fmt::join(unused, ", "));
}

/// It is empty if every hit did something.
std::string futile_hits_table(const Study& study) {
    constexpr auto sides = core::names(" before", " after");
    std::vector<Row> rows{{"hits that did nothing", "a fight", "of all hits", "because"}};
    for (const Subject& subject : study.subjects) {
        for (std::size_t folder = 0; folder < study.folders.size(); ++folder) {
            for (const auto& [cause, hits, share] : subject.samples[folder].summary.futile_hits) {
                const bool plain = study.subjects.size() == 1 || subject.name == cause.enemy;
                rows.push_back(
                    {fmt::format("on {}{}{}", cause.enemy, plain ? "" : " in " + subject.name,
                                 study.compares() ? sides[folder] : ""),
                     fmt::format("{:.2f}", hits), figure_words(Measure::won, share),
                     std::string(cause.spared ? reason_words(*cause.spared) : "an overlay blocked them")});
            }
        }
    }
    return rows.size() > 1 ? in_columns(rows, "lrrl") + '\n' : "";
}

std::string one_subject_table(const Subject& subject) {
    const balance::Summary& summary = subject.samples.front().summary;
    std::vector<Row> measures{{"", "estimate", "95% interval"}};
    for (const Measure measure : balance::all_measures) {
        measures.push_back({measure_words(measure, subject.is_docking),
                            figure_words(measure, summary.of(measure).value),
                            interval_words(measure, summary.of(measure))});
    }
    std::vector<Row> attacks{{"attack", "fired in", "95% interval", "begun a fight", "fired a fight"}};
    for (const balance::AttackSummary& attack : summary.attacks) {
        attacks.push_back({attack_words(attack.name), figure_words(Measure::won, attack.fired_in.value),
                           interval_words(Measure::won, attack.fired_in), fmt::format("{:.2f}", attack.begun),
                           fmt::format("{:.2f}", attack.fired.value)});
    }
    return fmt::format("{}; {}\n\n{}\n{}", heading_of(subject), outcome_words(summary),
                       in_columns(measures, "lrl"), in_columns(attacks, "lrlrr"));
}

std::string many_subjects_table(const Study& study) {
    std::vector<Row> rows{{"", "fights", "timed out"}};
    for (const Measure measure : balance::all_measures) {
        rows.front().insert(rows.front().end(), {measure_words(measure, false), ""});
    }
    for (const Subject& subject : study.subjects) {
        const balance::Summary& summary = subject.samples.front().summary;
        Row& row = rows.emplace_back(Row{subject.name, std::to_string(summary.fights),
                                         std::to_string(summary.outcomes[index_of(Outcome::timed_out)])});
        for (const Measure measure : balance::all_measures) {
            const Estimate& estimate = summary.of(measure);
            const auto bare = [&](double value) {
                const std::string words = figure_words(measure, value);
                return std::isinf(value) ? words : words.substr(0, words.find_first_of(" %"));
            };
            row.push_back(figure_words(measure, estimate.value));
            row.push_back(estimate.low == estimate.high
                              ? ""
                              : fmt::format("({}-{})", bare(estimate.low), bare(estimate.high)));
        }
    }
    return "95% intervals are in brackets\n\n" + in_columns(rows, "lrrrlrlrlrlrl");
}

Row change_row(const balance::Change& change, bool is_docking) {
    // Times fired are shown to the same places as downs.
    const Measure like = change.measure.value_or(Measure::downs);
    const auto signed_words = [&](double value) -> std::string {
        return (value < 0 ? "-" : "+") +
               (std::isinf(value) ? "endless" : figure_words(like, std::abs(value)));
    };
    Row row{change.measure ? measure_words(like, is_docking) : attack_words(change.attack) + " fired",
            figure_words(like, change.before), figure_words(like, change.after)};
    if (change.verdict == balance::Verdict::same) {
        row.insert(row.end(), {"", "", "same"});
    } else {
        const auto [value, low, high] = change.difference;
        row.insert(row.end(),
                   {signed_words(value), signed_words(low) + " to " + signed_words(high),
                    std::string(name_of(change.verdict)),
                    change.adjusted_p < 0.001 ? "<0.001" : fmt::format("{:.3f}", change.adjusted_p)});
    }
    return row;
}

/// Of several subjects, only what changed is listed.
std::string changes_table(const Study& study) {
    std::string text = fmt::format("before: {}\nafter: {}\n", folder_words(study.folders.front()),
                                   folder_words(study.folders.back()));
    std::array<std::size_t, count_of<balance::Verdict>> verdicts{};
    for (const Subject& subject : study.subjects) {
        std::vector<Row> rows{{"", "before", "after", "change", "95% interval", "verdict", "adjusted p"}};
        for (const balance::Change& change : subject.changes) {
            ++verdicts[index_of(change.verdict)];
            if (study.subjects.size() == 1 || change.verdict == balance::Verdict::changed) {
                rows.push_back(change_row(change, subject.is_docking));
            }
        }
        if (rows.size() > 1) {
            text += fmt::format("\n{} each\nbefore: {}\nafter: {}\n\n{}", heading_of(subject),
                                outcome_words(subject.samples.front().summary),
                                outcome_words(subject.samples.back().summary), in_columns(rows, "lrrrllr"));
        }
    }
    const auto [same, noise, changed] = verdicts;
    if (noise + changed == 0) {
        return text + "\nnothing changed: every figure of every fight is the same\n";
    }
    return fmt::format("{}\n{} of {} figures changed by more than chance would give\n", text, changed,
                       same + noise + changed);
}

} // namespace

std::string party_words(const balance::Conditions& conditions) {
    const std::string lapses = conditions.overlooks_one_in == 0
                                   ? "no attack"
                                   : fmt::format("1 attack in {}", conditions.overlooks_one_in);
    const std::string wits = conditions.dodges ? fmt::format("reacting in {:.2f} s, dodging, overlooking {}",
                                                             conditions.reaction.seconds(), lapses)
                                               : "not dodging";
    const std::string pause = conditions.hesitation == Ticks{}
                                  ? ""
                                  : fmt::format(", hesitating {:.1f} s", conditions.hesitation.seconds());
    return fmt::format("{}, {}{}, technique {}; seed {}", counted(conditions.party, "player"), wits, pause,
                       conditions.technique, conditions.seed);
}

std::string folder_words(const std::string& folder) {
    return folder.empty() ? "the bundled data" : folder;
}

std::string measure_words(Measure measure, bool is_docking) {
    constexpr auto words = core::names("won", "time to kill", "damage taken", "downs", "haul");
    return std::string(measure == Measure::time_to_kill && is_docking ? "time to clear"
                                                                      : words[index_of(measure)]);
}

std::string figure_words(Measure measure, double value) {
    switch (measure) {
    case Measure::won: return fmt::format("{:.1f}%", 100 * value);
    case Measure::time_to_kill: return std::isinf(value) ? "never" : fmt::format("{:.1f} s", value);
    case Measure::downs: return fmt::format("{:.2f}", value);
    case Measure::damage_taken:
    case Measure::haul: break;
    }
    return fmt::format("{:.1f}", value);
}

std::string table_of(const Study& study) {
    std::string text = party_words(study.conditions) + '\n';
    if (study.compares()) {
        text += changes_table(study);
    } else {
        text += study.subjects.size() == 1 ? one_subject_table(study.subjects.front())
                                           : many_subjects_table(study);
        text += '\n';
    }
    if (const std::string futile = futile_hits_table(study); !futile.empty()) {
        text += (study.compares() ? "\n" : "") + futile;
    }
    for (std::size_t folder = 0; folder < study.folders.size(); ++folder) {
        text += never_fired_words(study, folder);
    }
    return text;
}

} // namespace skerry::lab
