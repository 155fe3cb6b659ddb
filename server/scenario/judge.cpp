#include "server/scenario/judge.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace skerry::scenario {
namespace {

bool concerns(const world::Event& event, ActorId enemy, const sim::Report& world) {
    const auto is_no_enemy = [&](ActorId actor) {
        return actor == ActorId::none ||
               std::ranges::find(world.players, actor, &sim::PlayerReport::id) != world.players.end();
    };
    return (is_no_enemy(event.source) && is_no_enemy(event.target)) ||
           (enemy != ActorId::none && (event.source == enemy || event.target == enemy));
}

} // namespace

Judge::Judge(const Scenario& scenario)
    : expectations_(scenario.expectations), players_(scenario.players.size()) {
    for (std::size_t i = 0; i < expectations_.size(); ++i) {
        if (expectations_[i]->enemy_id.empty()) {
            subjects_[expectations_[i]->enemy].trackers.emplace_back(i, Tracker(*expectations_[i]));
        }
    }
}

/// Starts tracking each new enemy that an expectation is about.
void Judge::enrol(const sim::Report& world) {
    for (const sim::EnemyReport& enemy : world.enemies) {
        if (enrolled_up_to_ && enemy.index <= *enrolled_up_to_) {
            continue;
        }
        enrolled_up_to_ = enemy.index;
        for (std::size_t i = 0; i < expectations_.size(); ++i) {
            if (expectations_[i]->enemy_id == enemy.definition->id) {
                subjects_[enemy.index].trackers.emplace_back(i, Tracker(*expectations_[i]));
            }
        }
    }
}

Moment Judge::follow(Subject& subject, std::uint32_t index, const sim::Report& world) {
    const auto enemy = std::ranges::lower_bound(world.enemies, index, {}, &sim::EnemyReport::index);
    if (enemy == world.enemies.end() || enemy->index != index) {
        return {&world};
    }
    Moment moment{.world = &world,
                  .enemy = &*enemy,
                  .step = enemy->at - subject.at.value_or(enemy->at),
                  .last_step = subject.step};
    const auto shot = std::ranges::find(world.projectiles, enemy->id, &sim::ProjectileReport::owner);
    const std::optional<Vec2> shot_at =
        shot == world.projectiles.end() ? std::nullopt : std::optional(shot->at);
    moment.shot_step = shot_at && subject.shot_at ? *shot_at - *subject.shot_at : Vec2{};
    subject.id = enemy->id;
    subject.at = enemy->at;
    subject.step = moment.step;
    subject.shot_at = shot_at;
    return moment;
}

void Judge::observe(const sim::Report& world, std::span<const world::Event> events) {
    enrol(world);
    for (auto& [index, subject] : subjects_) {
        std::vector<Moment> moments{follow(subject, index, world)};
        for (const world::Event& event : events) {
            if (concerns(event, subject.id, world)) {
                // The tick is seen once with each of its events, or once with none.
                Moment& moment =
                    moments.back().event == nullptr ? moments.back() : moments.emplace_back(moments.front());
                moment.event = &event;
            }
        }
        for (auto& [expectation, tracker] : subject.trackers) {
            const auto player = std::ranges::find(world.players, expectations_[expectation]->player,
                                                  &sim::PlayerReport::seat);
            for (Moment& moment : moments) {
                moment.player = player == world.players.end() ? nullptr : &*player;
            }
            tracker.observe(moments);
        }
    }
}

std::string Judge::fault_of(const Expectation& expectation, const Tracker& tracker, std::uint32_t enemy,
                            bool appeared) const {
    // With nobody to look at, a `never` would hold whatever the data said.
    if (!appeared && expectation.looks_at({Needs::enemy, Needs::motion, Needs::both, Needs::nothing})) {
        return fmt::format("there is no enemy {}", enemy);
    }
    if (index_of(expectation.player) >= players_ && expectation.looks_at({Needs::player, Needs::both})) {
        return fmt::format("there is no player {}", index_of(expectation.player));
    }
    const std::string fault = tracker.fault();
    return fault.empty() || !appeared ? fault : fmt::format("enemy {}: {}", enemy, fault);
}

std::vector<std::string> Judge::failures() const {
    std::vector<std::string> faults(expectations_.size());
    std::vector<bool> watched(expectations_.size());
    for (const auto& [index, subject] : subjects_) {
        for (const auto& [expectation, tracker] : subject.trackers) {
            watched[expectation] = true;
            if (faults[expectation].empty()) {
                faults[expectation] =
                    fault_of(*expectations_[expectation], tracker, index, subject.at.has_value());
            }
        }
    }
    std::vector<std::string> failures;
    for (std::size_t i = 0; i < expectations_.size(); ++i) {
        const Expectation& expectation = *expectations_[i];
        const std::string fault =
            watched[i] ? faults[i] : fmt::format("no \"{}\" ever appeared", expectation.enemy_id);
        if (!fault.empty()) {
            failures.push_back(fmt::format("{}: failed: {}{}", expectation.source.text(),
                                           expectation.says.empty() ? "" : expectation.says + ": ", fault));
        }
    }
    return failures;
}

} // namespace skerry::scenario
