#include "server/lab/balance/json.hpp"

#include "server/lab/balance/study.hpp"
#include "server/sim/revision.hpp"

namespace skerry::lab {
namespace {

/// Keys may be added without raising this.
constexpr int balance_json_version = 1;

/// JSON has no infinity, and the library writes null for it.
Json estimate_json(const balance::Estimate& estimate) {
    return {{"value", estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
}

Json summary_json(const balance::Summary& summary) {
    Json json{{"fights", summary.fights}};
    for (std::size_t i = 0; i < summary.outcomes.size(); ++i) {
        json["outcomes"][name_of(static_cast<balance::Outcome>(i))] = summary.outcomes[i];
    }
    for (const balance::Measure measure : balance::all_measures) {
        json[name_of(measure)] = estimate_json(summary.of(measure));
    }
    json["attacks"] = Json::array();
    for (const balance::AttackSummary& attack : summary.attacks) {
        json["attacks"].push_back({{"enemy", attack.name.enemy},
                                   {"attack", attack.name.attack},
                                   {"ever_fired", attack.fired.value > 0},
                                   {"fired_in", estimate_json(attack.fired_in)},
                                   {"fired", estimate_json(attack.fired)},
                                   {"begun", attack.begun}});
    }
    json["futile_hits"] = Json::array();
    for (const auto& [cause, hits, share] : summary.futile_hits) {
        json["futile_hits"].push_back({{"enemy", cause.enemy},
                                       {"reason", cause.spared ? name_of(*cause.spared) : "blocked"},
                                       {"hits", hits},
                                       {"share", share}});
    }
    return json;
}

Json change_json(const balance::Change& change) {
    const Json what =
        change.measure
            ? Json{{"measure", name_of(*change.measure)}}
            : Json{{"measure", "fired"}, {"enemy", change.attack.enemy}, {"attack", change.attack.attack}};
    return joined(what, {{"before", change.before},
                         {"after", change.after},
                         {"difference", estimate_json(change.difference)},
                         {"p", change.p},
                         {"adjusted_p", change.adjusted_p},
                         {"verdict", name_of(change.verdict)}});
}

Json subject_json(const Subject& subject) {
    Json json{{"name", subject.name},
              {"docking", subject.is_docking},
              {"difficulty", name_of(subject.difficulty)},
              {"chapter", subject.chapter ? Json(*subject.chapter) : Json()},
              {"results", summary_json(subject.samples.front().summary)}};
    if (subject.samples.size() > 1) {
        json["versus"] = summary_json(subject.samples.back().summary);
        for (const balance::Change& change : subject.changes) {
            json["changes"].push_back(change_json(change));
        }
    }
    return json;
}

} // namespace

Json json_heading(const balance::Conditions& conditions, const std::string& data, const std::string& versus) {
    const auto folder = [](const std::string& name) { return name.empty() ? Json() : Json(name); };
    return {{"version", balance_json_version},
            {"revision", sim::revision},
            {"data", folder(data)},
            {"versus", folder(versus)},
            {"conditions",
             {{"party", conditions.party},
              {"reaction", conditions.reaction.seconds()},
              {"dodge", conditions.dodges},
              {"overlook", conditions.overlooks_one_in},
              {"hesitate", conditions.hesitation.seconds()},
              {"technique", conditions.technique},
              {"limit", conditions.limit.seconds()},
              {"seed", conditions.seed}}},
            {"subjects", Json::array()}};
}

std::string json_of(const Study& study) {
    Json json =
        json_heading(study.conditions, study.folders.front(), study.compares() ? study.folders.back() : "");
    for (const Subject& subject : study.subjects) {
        json["subjects"].push_back(subject_json(subject));
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace skerry::lab
