#include "server/balance/summary.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <set>

namespace skerry::balance {
namespace {

constexpr double false_alarm_rate = 0.05;

double value_of(Measure measure, const FightResult& fight) {
    const bool won = fight.outcome == Outcome::won;
    switch (measure) {
    case Measure::won: return won ? 1 : 0;
    case Measure::time_to_kill: return won ? fight.length.seconds() : std::numeric_limits<double>::infinity();
    case Measure::damage_taken: return static_cast<double>(fight.damage_taken);
    case Measure::downs: return fight.downs;
    case Measure::haul: return static_cast<double>(fight.haul);
    }
    return 0;
}

std::vector<double> uses_of(const AttackName& name, std::int32_t AttackUses::* count,
                            std::span<const FightResult> fights) {
    std::vector<double> values;
    for (const FightResult& fight : fights) {
        const auto found = fight.attacks.find(name);
        values.push_back(found == fight.attacks.end() ? 0 : found->second.*count);
    }
    return values;
}

std::set<AttackName> attacks_in(std::span<const FightResult> fights) {
    std::set<AttackName> names;
    for (const FightResult& fight : fights) {
        for (const auto& [name, uses] : fight.attacks) {
            names.insert(name);
        }
    }
    return names;
}

std::vector<FutileHits> futile_hits_in(std::span<const FightResult> fights) {
    std::map<Futility, double> totals;
    double all_hits = 0;
    for (const FightResult& fight : fights) {
        all_hits += fight.hits;
        for (const auto& [cause, hits] : fight.futile_hits) {
            totals[cause] += hits;
        }
    }
    std::vector<FutileHits> futile;
    futile.reserve(totals.size());
    for (const auto& [cause, hits] : totals) {
        futile.push_back({cause, hits / static_cast<double>(fights.size()), hits / all_hits});
    }
    return futile;
}

Estimate share_above_zero(const std::vector<double>& values) {
    return estimate_share(values.size() - std::ranges::count(values, 0.0), values.size());
}

/// No figure of a fight is negative, so neither is the lower bound.
Estimate estimate_of(std::optional<Measure> measure, const std::vector<double>& values) {
    if (measure == Measure::won) {
        return share_above_zero(values);
    }
    Estimate estimate = measure == Measure::time_to_kill ? estimate_median(values) : estimate_mean(values);
    estimate.low = std::max(estimate.low, 0.0);
    return estimate;
}

Change change_of(std::optional<Measure> measure, AttackName attack, const std::vector<double>& before,
                 const std::vector<double>& after) {
    std::vector<double> differences(before.size());
    // Two fights that were both never won are a tie, although infinity less infinity is not zero.
    std::ranges::transform(before, after, differences.begin(),
                           [](double was, double is) { return was == is ? 0 : is - was; });
    Change change{measure, std::move(attack), estimate_of(measure, before).value,
                  estimate_of(measure, after).value};
    if (measure == Measure::time_to_kill) {
        change.difference = estimate_median(differences);
        // Of a fight that was not won, it is known only that it took longer, so only the signs are tested.
        for (double& difference : differences) {
            difference = static_cast<int>(difference > 0) - static_cast<int>(difference < 0);
        }
    } else {
        change.difference = estimate_mean(differences);
    }
    change.p = sign_flip_p(differences);
    change.verdict = before == after ? Verdict::same : Verdict::noise;
    return change;
}

} // namespace

std::vector<double> values_of(Measure measure, std::span<const FightResult> fights) {
    std::vector<double> values(fights.size());
    std::ranges::transform(fights, values.begin(),
                           [&](const FightResult& fight) { return value_of(measure, fight); });
    return values;
}

Summary summarise(std::span<const FightResult> fights) {
    Summary summary{fights.size()};
    for (std::size_t number = 0; number < fights.size(); ++number) {
        const std::size_t outcome = index_of(fights[number].outcome);
        if (summary.outcomes[outcome]++ == 0) {
            summary.first_with[outcome] = number;
        }
    }
    for (const Measure measure : all_measures) {
        summary.estimates[index_of(measure)] = estimate_of(measure, values_of(measure, fights));
    }
    for (const AttackName& name : attacks_in(fights)) {
        const std::vector<double> fired = uses_of(name, &AttackUses::fired, fights);
        summary.attacks.push_back({name, share_above_zero(fired), estimate_of(std::nullopt, fired),
                                   estimate_mean(uses_of(name, &AttackUses::begun, fights)).value});
    }
    summary.futile_hits = futile_hits_in(fights);
    return summary;
}

std::vector<Change> compare(std::span<const FightResult> before, std::span<const FightResult> after) {
    SKERRY_ASSERT(before.size() == after.size());
    std::set<AttackName> attacks = attacks_in(before);
    attacks.merge(attacks_in(after));
    std::vector<Change> changes;
    changes.reserve(all_measures.size() + attacks.size());
    for (const Measure measure : all_measures) {
        changes.push_back(change_of(measure, {}, values_of(measure, before), values_of(measure, after)));
    }
    for (const AttackName& name : attacks) {
        changes.push_back(change_of(std::nullopt, name, uses_of(name, &AttackUses::fired, before),
                                    uses_of(name, &AttackUses::fired, after)));
    }
    return changes;
}

void judge_together(std::span<Change* const> changes) {
    // A figure in which no fight differs could never be called changed, so it takes no share of the risk.
    std::vector<Change*> tested;
    std::ranges::copy_if(changes, std::back_inserter(tested),
                         [](const Change* change) { return change->verdict != Verdict::same; });
    std::vector<double> p_values(tested.size());
    std::ranges::transform(tested, p_values.begin(), &Change::p);
    const std::vector<double> adjusted = holm_adjusted(p_values);
    for (std::size_t i = 0; i < tested.size(); ++i) {
        tested[i]->adjusted_p = adjusted[i];
        tested[i]->verdict = adjusted[i] < false_alarm_rate ? Verdict::changed : Verdict::noise;
    }
}

} // namespace skerry::balance
