#include "server/lab/explanation.hpp"

#include "server/record/replicate.hpp"
#include "server/scenario/fact.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

namespace skerry::lab {
namespace {

using core::to_u;
using sim::EnemyReport;

constexpr std::size_t most_enemies_named = 100;

std::string place_text(Vec2 at) {
    return fmt::format("({}, {})", to_u(at.x), to_u(at.y));
}

std::string actor_text(const EnemyReport& enemy) {
    return fmt::format("enemy {} ({})", index_of(enemy.id), enemy.definition->id);
}

std::string actor_text(const sim::PlayerReport& player) {
    return fmt::format("the player in seat {}", index_of(player.seat));
}

template <typename Actor, typename Key, typename Field>
const Actor* find_by(const std::vector<Actor>& actors, Key key, Field field) {
    const auto found = std::ranges::find(actors, key, field);
    return found == actors.end() ? nullptr : &*found;
}

std::string target_text(const sim::Report& world, ActorId id) {
    if (const sim::PlayerReport* player = find_by(world.players, id, &sim::PlayerReport::id)) {
        return actor_text(*player);
    }
    const EnemyReport* enemy = find_by(world.enemies, id, &EnemyReport::id);
    return enemy == nullptr ? "none" : actor_text(*enemy);
}

std::string_view behavior_name(const EnemyReport* enemy) {
    return enemy == nullptr || enemy->behavior == nullptr ? std::string_view() : enemy->behavior->name;
}

std::string_view attack_name(const EnemyReport& enemy) {
    return enemy.attack == nullptr ? std::string_view() : enemy.attack->name;
}

/// "attacking (telegraph), behavior lunge, attack lunge"
std::string state_text(const EnemyReport& enemy) {
    const auto part = [](std::string_view label, std::string_view name) {
        return name.empty() ? "" : fmt::format(", {} {}", label, name);
    };
    return fmt::format("{} ({}){}{}", name_of(state_of(enemy.phase)), name_of(enemy.phase),
                       part("behavior", behavior_name(&enemy)), part("attack", attack_name(enemy)));
}

/// "30 hp at (21.5, 15) with burn"
template <typename Actor>
std::string condition_text(const Actor& actor) {
    const scenario::Words statuses = scenario::names_of(actor.statuses);
    return fmt::format("{} hp at {}{}{}", actor.hp, place_text(actor.at), statuses.empty() ? "" : " with ",
                       fmt::join(statuses, ", "));
}

std::string verdict_text(const replica::BehaviorVerdict& verdict) {
    return fmt::format("{}{}: {}  [{}]", verdict.name, verdict.running ? " (running)" : "", verdict.why,
                       verdict.source);
}

std::string readiness_text(const replica::AttackReadiness& attack) {
    return fmt::format(
        "{}: range {} to {}, {}", attack.name, to_u(attack.range.min), to_u(attack.range.max),
        attack.ready_in == Ticks{} ? "ready" : fmt::format("ready in {:.2f} s", attack.ready_in.seconds()));
}

Error no_such_enemy(const sim::Report& world, ActorId enemy) {
    std::string text =
        fmt::format("on tick {} no enemy has the actor id {}", world.tick.count, index_of(enemy));
    for (std::size_t i = 0; i < std::min(world.enemies.size(), most_enemies_named); ++i) {
        const EnemyReport& other = world.enemies[i];
        text += fmt::format("\n  {} at {}: {}", actor_text(other), place_text(other.at), state_text(other));
    }
    return {text};
}

auto decision_of(const EnemyReport& enemy) {
    return std::tuple(enemy.index, std::string_view(enemy.definition->id), enemy.phase, behavior_name(&enemy),
                      attack_name(enemy), enemy.target);
}

/// Says what an enemy does in one world, and why it is not running the behavior that it runs in the other.
std::string side_text(const sim::World& world, const sim::Report& report, const EnemyReport* enemy,
                      const EnemyReport* other) {
    if (enemy == nullptr) {
        return "not in the world\n";
    }
    const bool same_kind = other == nullptr || other->definition->id == enemy->definition->id;
    std::string text = fmt::format("{}{}, target {}\n", same_kind ? "" : enemy->definition->id + ", ",
                                   state_text(*enemy), target_text(report, enemy->target));
    const std::optional<replica::Inspection> inspection = record::inspect(world, enemy->id);
    const auto* verdict =
        find_by(inspection->behaviors, behavior_name(other), &replica::BehaviorVerdict::name);
    if (verdict != nullptr && !verdict->holds && !verdict->running) {
        text += fmt::format("          not {}\n", verdict_text(*verdict));
    }
    return text;
}

template <typename Actor>
std::string first_changed_condition(const std::vector<Actor>& before, const std::vector<Actor>& after) {
    const auto condition = [](const Actor& actor) { return std::tie(actor.hp, actor.at, actor.statuses); };
    const auto [was, is] = std::ranges::mismatch(before, after, {}, condition, condition);
    if (was == before.end() || is == after.end()) {
        return {};
    }
    return fmt::format("{} had {}, and now has {}", actor_text(*was), condition_text(*was),
                       condition_text(*is));
}

std::int64_t haul_in(const sim::Report& world) {
    std::int64_t haul = world.bank;
    for (const sim::PlayerReport& player : world.players) {
        haul += player.haul;
    }
    return haul;
}

} // namespace

Result<std::string> explanation_of(const sim::World& world, ActorId enemy) {
    const sim::Report report = sim::report(world);
    const EnemyReport* found = find_by(report.enemies, enemy, &EnemyReport::id);
    const std::optional<replica::Inspection> inspection = record::inspect(world, enemy);
    if (found == nullptr || !inspection) {
        return no_such_enemy(report, enemy);
    }
    std::string text =
        fmt::format("{}, {}\nstate: {}\ntarget: {}", actor_text(*found), condition_text(*found),
                    state_text(*found), target_text(report, inspection->target));
    if (inspection->target != ActorId::none) {
        text += fmt::format(", at distance {}", to_u(inspection->target_distance));
    }
    text += fmt::format("\npost: {}, leash radius {}, detection range {}\n", place_text(inspection->post),
                        to_u(inspection->leash_radius), to_u(inspection->detection_range));
    text += inspection->leash.empty() ? "" : fmt::format("leash: {}\n", inspection->leash);
    text += inspection->protection.empty() ? "" : fmt::format("protection: {}\n", inspection->protection);
    text += "behaviors, in the order tried:\n";
    for (const replica::BehaviorVerdict& verdict : inspection->behaviors) {
        text += fmt::format("  {}  {}\n", verdict.holds ? "holds" : "fails", verdict_text(verdict));
    }
    text += inspection->attacks.empty() ? "" : "attacks:\n";
    for (const replica::AttackReadiness& attack : inspection->attacks) {
        text += fmt::format("  {}\n", readiness_text(attack));
    }
    for (const std::string& note : inspection->notes) {
        text += note + "\n";
    }
    return text;
}

Comparison::Comparison(const sim::World& before, const sim::World& after)
    : before_world_(&before), after_world_(&after), before_(sim::report(before)), after_(sim::report(after)) {
}

std::string Comparison::changed_decision() const {
    const auto [first_before, first_after] =
        std::ranges::mismatch(before_.enemies, after_.enemies, {}, decision_of, decision_of);
    const std::uint32_t index =
        std::min(first_before == before_.enemies.end() ? UINT32_MAX : first_before->index,
                 first_after == after_.enemies.end() ? UINT32_MAX : first_after->index);
    if (index == UINT32_MAX) {
        return {};
    }
    const EnemyReport* was = find_by(before_.enemies, index, &EnemyReport::index);
    const EnemyReport* is = find_by(after_.enemies, index, &EnemyReport::index);
    return fmt::format("by {}\n  before: {}  after:  {}", actor_text(was != nullptr ? *was : *is),
                       side_text(*before_world_, before_, was, is),
                       side_text(*after_world_, after_, is, was));
}

std::string Comparison::changed_outcome() const {
    std::string change = first_changed_condition(before_.players, after_.players);
    change = change.empty() ? first_changed_condition(before_.enemies, after_.enemies) : change;
    if (change.empty() && haul_in(before_) != haul_in(after_)) {
        return fmt::format("the haul, carried and banked, was {} and is now {}", haul_in(before_),
                           haul_in(after_));
    }
    return change;
}

} // namespace skerry::lab
