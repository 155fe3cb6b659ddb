#include "server/enemy/combat/attacks/traits.hpp"
#include "server/enemy/defs/read/readers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace skerry::enemy::defs {
namespace {

using Stretch = Range<Length>;

constexpr Length unbounded = core::from_u(farthest) + 1;

Stretch stretch_of(const Behavior& behavior) {
    return {behavior.when.distance.min.value_or(0), behavior.when.distance.max.value_or(unbounded)};
}

/// The first part of `wanted` that none of `covered` holds.
std::optional<Stretch> first_gap(Stretch wanted, std::vector<Stretch> covered) {
    std::ranges::sort(covered, {}, &Stretch::min);
    Length reached = wanted.min - 1;
    for (const Stretch stretch : covered) {
        if (reached >= wanted.max || stretch.min > reached + 1) {
            wanted.max = std::min(wanted.max, std::max(stretch.min, reached));
            break;
        }
        reached = std::max(reached, stretch.max);
    }
    return reached >= wanted.max ? std::nullopt
                                 : std::optional(Stretch{std::max(reached, wanted.min), wanted.max});
}

bool waits_for_attack(const Behavior& behavior) {
    return (behavior.attack != AttackId::none || behavior.any_attack) && behavior.when.ready != false;
}

template <typename T>
bool no_stricter(const std::optional<T>& a, const std::optional<T>& b) {
    return !a || a == b;
}

bool no_stricter(const Bounds<Ratio>& a, const Bounds<Ratio>& b) {
    return a.min.value_or(Ratio{0}) <= b.min.value_or(Ratio{0}) &&
           a.max.value_or(Ratio{}) >= b.max.value_or(Ratio{});
}

/// Whether `first` holds whenever `second` does, leaving distance aside.
bool holds_whenever(const Behavior& first, const Behavior& second) {
    const Requirements& a = first.when;
    const Requirements& b = second.when;
    const bool same_attack = first.attack == second.attack && first.any_attack == second.any_attack &&
                             first.shared_slot == second.shared_slot;
    const bool attack_allows = !waits_for_attack(first) || (same_attack && waits_for_attack(second));
    const bool charge_allows =
        a.ready != true || (b.ready == true && a.slot == b.slot && a.skill == b.skill && same_attack);
    return first.target == second.target && first.marker == second.marker && attack_allows && charge_allows &&
           !a.no_repeat && !a.max_times && (a.slot == Slot::none || a.slot == b.slot) &&
           (a.current_behavior == BehaviorId::none || a.current_behavior == b.current_behavior) &&
           no_stricter(a.skill, b.skill) && no_stricter(a.equipment_ready, b.equipment_ready) &&
           no_stricter(a.own_health, b.own_health) && no_stricter(a.target_health, b.target_health) &&
           no_stricter(a.line_of_sight, b.line_of_sight) && no_stricter(a.aimed, b.aimed) &&
           no_stricter(a.grounded, b.grounded) && no_stricter(a.berserk, b.berserk) &&
           no_stricter(a.clear_lane, b.clear_lane) && no_stricter(a.watched, b.watched);
}

std::string why_overshadowed(const Enemy& enemy, std::size_t index) {
    const Behavior& behavior = enemy.behaviors[index];
    if (std::ranges::find(enemy.behaviors, static_cast<BehaviorId>(index), &Behavior::next) !=
        enemy.behaviors.end()) {
        return "";
    }
    Stretch wanted = stretch_of(behavior);
    if (waits_for_attack(behavior) && !behavior.any_attack) {
        wanted.max = std::min(wanted.max, enemy.attacks[index_of(behavior.attack)].range.max);
    }
    std::vector<Stretch> covered;
    std::vector<std::string_view> rivals;
    for (const Behavior& earlier : std::span(enemy.behaviors).first(index)) {
        const Stretch stretch = stretch_of(earlier);
        if (holds_whenever(earlier, behavior) && stretch.min <= wanted.max && wanted.min <= stretch.max) {
            covered.push_back(stretch);
            rivals.emplace_back(earlier.name);
        }
    }
    if (first_gap(wanted, covered)) {
        return "";
    }
    return fmt::format(
        R"("{}" comes first and holds whenever it does; move it up, or add a requirement there)",
        fmt::join(rivals, "\" or \""));
}

bool is_about_a_team_mate(const Behavior& behavior) {
    return behavior.target == TargetKind::friendly || behavior.target == TargetKind::leader ||
           behavior.target == TargetKind::corpse;
}

/// Why the behavior's own requirements rule out the attack; empty if they do not.
std::string why_excluded(const Behavior& behavior, const Attack& attack) {
    if (behavior.when.ready == false) {
        return ""; // It keeps trying while it runs, when its requirements may no longer hold.
    }
    if (behavior.target == TargetKind::corpse && combat::traits_of(attack.effect.kind).heals &&
        !attack.revives) {
        return fmt::format(R"("{}" does nothing for a corpse; make it a "heal" that has "revives")",
                           attack.name);
    }
    const bool same_victim = combat::traits_of(attack.effect.kind).heals
                                 ? is_about_a_team_mate(behavior)
                                 : behavior.target == TargetKind::enemy;
    const Stretch stretch = stretch_of(behavior);
    if (same_victim && (stretch.min > attack.range.max || stretch.max < attack.range.min)) {
        return fmt::format("its distance lies outside the range of \"{}\", {} to {}", attack.name,
                           core::to_u(attack.range.min), core::to_u(attack.range.max));
    }
    return attack.berserk_only && behavior.when.berserk == false ? "its attack is berserk_only" : "";
}

bool picks(const Behavior& behavior, const Attack& attack) {
    return behavior.may_pick(attack) &&
           combat::traits_of(attack.effect.kind).heals == is_about_a_team_mate(behavior) &&
           why_excluded(behavior, attack).empty();
}

std::string why_attack_is_barred(const Enemy& enemy, const Behavior& behavior) {
    if (!waits_for_attack(behavior)) {
        return "";
    }
    if (!behavior.any_attack) {
        return why_excluded(behavior, enemy.attacks[index_of(behavior.attack)]);
    }
    if (std::ranges::any_of(enemy.attacks, [&](const Attack& attack) { return picks(behavior, attack); })) {
        return "";
    }
    return fmt::format(
        "there is no attack for \"{}\" to pick, with a weight, for that target and at that distance",
        behavior.shared_slot == Slot::none ? "any" : name_of(behavior.shared_slot));
}

std::string why_slot_fails(const Enemy& enemy, const Requirements& when) {
    std::vector<std::string_view> skills;
    for (const Attack& attack : enemy.attacks) {
        if (attack.slot == when.slot) {
            skills.emplace_back(attack.name);
        }
    }
    if (skills.empty()) {
        return fmt::format("no attack is in the slot \"{}\"", name_of(when.slot));
    }
    return when.skill && std::ranges::count(skills, *when.skill) == 0
               ? fmt::format(R"(that slot holds "{}", not "{}")", fmt::join(skills, "\" and \""), *when.skill)
               : "";
}

/// Whether the behaviors that it must follow, by `current_behavior`, lead round in a loop.
bool follows_a_loop(const Enemy& enemy, std::size_t index) {
    BehaviorId needed = enemy.behaviors[index].when.current_behavior;
    for (std::size_t steps = 0; steps < enemy.behaviors.size() && needed != BehaviorId::none; ++steps) {
        needed = enemy.behaviors[index_of(needed)].when.current_behavior;
    }
    return needed != BehaviorId::none;
}

/// The enemy and its target may be at opposite ends of the leash, and no further apart.
bool is_beyond_leash(const Enemy& enemy, const Behavior& behavior) {
    Length least = stretch_of(behavior).min;
    if (waits_for_attack(behavior) && !behavior.any_attack) {
        least = std::max(least, enemy.attacks[index_of(behavior.attack)].range.min);
    }
    return behavior.target == TargetKind::enemy && least > 2 * enemy.leash_radius;
}

std::string why_impossible(const Enemy& enemy, std::size_t index) {
    const Requirements& when = enemy.behaviors[index].when;
    if (std::string why = when.slot == Slot::none ? "" : why_slot_fails(enemy, when); !why.empty()) {
        return why;
    }
    if (when.ready == true && enemy.attacks.empty()) {
        return "it has no attack to be ready";
    }
    if (when.own_health.max == Ratio{0} || when.target_health.max == Ratio{0}) {
        return "only the dead have a health of 0";
    }
    if (is_beyond_leash(enemy, enemy.behaviors[index])) {
        return fmt::format("no target is that far away while both are within the leash_radius of {}",
                           core::to_u(enemy.leash_radius));
    }
    if (when.equipment_ready == true && std::ranges::none_of(enemy.attacks, &Attack::equipment)) {
        return R"(no attack has "equipment": true)";
    }
    if (when.max_times == 0) {
        return "max_times is 0";
    }
    if (index_of(when.current_behavior) == index) {
        return "it requires that it is already running";
    }
    if (follows_a_loop(enemy, index)) {
        return R"(its "current_behavior" leads into a loop of behaviors that each wait for another)";
    }
    if (when.grounded == (enemy.hover > 0) && (enemy.hover > 0 || enemy.fly_height == 0)) {
        return enemy.hover > 0 ? "the enemy is never on the ground" : "the enemy is always on the ground";
    }
    return why_attack_is_barred(enemy, enemy.behaviors[index]);
}

void warn_of_gap(const Enemy& enemy, const Value& list, Findings& findings) {
    const Behavior in_plain_sight{.when = {.line_of_sight = true}};
    std::vector<Stretch> covered;
    for (const Behavior& behavior : enemy.behaviors) {
        if (holds_whenever(behavior, in_plain_sight)) {
            covered.push_back(stretch_of(behavior));
        }
    }
    if (const auto gap = first_gap({0, enemy.leash_radius}, covered)) {
        findings.warn(
            list, fmt::format(
                      "the distance from {} to {} is left uncovered: no behavior is sure to hold there, so "
                      "the enemy may stand idle mid-fight; end the list with a fallback that needs no attack",
                      core::to_u(gap->min), core::to_u(gap->max)));
    }
}

} // namespace

bool can_use(const Behavior& behavior, const Enemy& enemy, const Attack& attack) {
    if (behavior.attack != AttackId::none && enemy.attacks[index_of(behavior.attack)].name == attack.name) {
        return true;
    }
    return picks(behavior, attack) ||
           (behavior.fire_equipment && attack.equipment && why_excluded(behavior, attack).empty());
}

void advise_on_behaviors(const Enemy& enemy, const Value& list, Findings& findings) {
    for (std::size_t i = 0; i < enemy.behaviors.size(); ++i) {
        std::string why = why_impossible(enemy, i);
        why = why.empty() ? why_overshadowed(enemy, i) : why;
        if (!why.empty()) {
            findings.warn(list.items[i],
                          fmt::format("\"{}\" can never be chosen: {}", enemy.behaviors[i].name, why));
        } else if (enemy.behaviors[i].fire_equipment &&
                   std::ranges::none_of(enemy.attacks, &Attack::equipment)) {
            findings.warn(list.items[i].at("fire_equipment"),
                          R"(has no effect: no attack has "equipment": true)");
        }
    }
    if (std::ranges::find(enemy.behaviors, TargetKind::enemy, &Behavior::target) != enemy.behaviors.end()) {
        warn_of_gap(enemy, list, findings);
    }
}

} // namespace skerry::enemy::defs
