#include "server/balance/trial.hpp"

#include "server/balance/fight.hpp"
#include "server/document/findings.hpp"
#include "server/record/replicate.hpp"

#include <atomic>
#include <future>

namespace skerry::balance {

Result<Techniques> techniques_called(const std::string& name, const content::Content& content) {
    Techniques found;
    std::vector<std::string_view> names{"any", "all", "none"};
    for (std::size_t i = 0; i < content.player_techniques; ++i) {
        const enemy::defs::Technique& technique = content.techniques[i];
        names.emplace_back(technique.id);
        // Charming the only enemy just stops the fight for a while, which says nothing of that enemy.
        const bool charms = technique.effect.inflicts == world::Status::charm;
        if (name == technique.id || (name == "any" && !charms)) {
            found.emplace_back(static_cast<world::TechniqueId>(i));
        }
    }
    if (found.empty() && name == "all") {
        found.emplace_back();
    }
    if (found.empty() && name != "any" && name != "none") {
        return Error{"players have no technique " + document::in_quotes(name) + "; " +
                     document::suggestion(name, names)};
    }
    return found.empty() ? Techniques{world::TechniqueId::none} : found;
}

Result<Trial> make_trial(Stage stage, Conditions conditions) {
    SKERRY_ASSERT(conditions.party >= 1 && conditions.party <= core::max_seats);
    Result<Techniques> techniques = techniques_called(conditions.technique, *stage.content);
    if (!techniques) {
        return techniques.error();
    }
    stage.setup.difficulty = conditions.difficulty.value_or(stage.setup.difficulty);
    auto catalogue = std::make_shared<const world::Catalogue>(
        record::catalogue_of(*sim::make_world(stage.content, stage.setup)));
    return Trial{std::move(stage), std::move(conditions), std::move(catalogue), std::move(*techniques)};
}

std::vector<FightResult> run(const Trial& trial, std::uint32_t threads, const ProgressListener& progress) {
    std::vector<FightResult> results(trial.conditions.fights);
    std::atomic<std::uint32_t> taken = 0;
    std::atomic<std::uint32_t> done = 0;
    const auto work = [&](const ProgressListener& listener) {
        for (std::uint32_t number = taken++; number < results.size(); number = taken++) {
            Fight fight(trial, number);
            while (!fight.over()) {
                fight.step();
            }
            results[number] = fight.result();
            if (const std::uint32_t so_far = ++done; listener) {
                listener(so_far);
            }
        }
    };
    std::vector<std::future<void>> others;
    for (std::uint32_t i = 1; i < std::min(threads, trial.conditions.fights); ++i) {
        others.push_back(std::async(std::launch::async, work, ProgressListener()));
    }
    work(progress);
    for (std::future<void>& other : others) {
        other.get();
    }
    return results;
}

} // namespace skerry::balance
