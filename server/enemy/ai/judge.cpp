#include "server/enemy/ai/judge.hpp"

#include <algorithm>
#include <utility>

namespace skerry::enemy::ai {
namespace {

using defs::AttackId;
using defs::Behavior;
using defs::BehaviorId;
using defs::Requirement;

Verdict failed(Requirement requirement, std::int32_t found = 0, std::int32_t bound = 0) {
    return {.objection = Objection::requirement, .requirement = requirement, .found = found, .bound = bound};
}

/// The verdict for a true-or-false requirement that had the wrong value.
Verdict contrary(Requirement requirement, bool wanted) {
    return failed(requirement, wanted ? 0 : 1, wanted ? 1 : 0);
}

/// The bound that the value breaks, if any.
template <typename T>
const T* broken_bound(T found, const defs::Bounds<T>& bounds, bool waive_min = false) {
    if (bounds.min && found < *bounds.min && !waive_min) {
        return &*bounds.min;
    }
    return bounds.max && found > *bounds.max ? &*bounds.max : nullptr;
}

template <typename Matches>
AttackId find_attack(const defs::Enemy& kind, Matches matches) {
    for (std::size_t i = 0; i < kind.attacks.size(); ++i) {
        if (matches(kind.attacks[i], static_cast<AttackId>(i))) {
            return static_cast<AttackId>(i);
        }
    }
    return AttackId::none;
}

bool is_ready(const Self& self, AttackId id) {
    return combat::ready_in(self.fighter, self.kind, id, self.now()) == Ticks{};
}

bool equipment_is_ready(const Self& self) {
    return AttackId::none != find_attack(self.kind, [&](const defs::Attack& attack, AttackId id) {
               return attack.equipment && is_ready(self, id);
           });
}

/// Whether the behavior's `skill` and `ready` are about that attack. Several attacks may share a slot.
bool asks_about(const Behavior& behavior, const defs::Attack& attack, AttackId id) {
    const defs::Requirements& when = behavior.when;
    if (when.skill && attack.name != *when.skill) {
        return false;
    }
    if (const defs::Slot slot = when.slot != defs::Slot::none ? when.slot : behavior.shared_slot;
        slot != defs::Slot::none) {
        return attack.slot == slot;
    }
    return behavior.attack != AttackId::none ? id == behavior.attack
                                             : !attack.equipment && !attack.trigger_only;
}

/// Checks the requirements that are about the enemy's attacks.
Verdict judge_arms(const Self& self, const Behavior& behavior) {
    const defs::Requirements& when = behavior.when;
    const auto has_attack = [&](auto matches) { return find_attack(self.kind, matches) != AttackId::none; };
    if (when.slot != defs::Slot::none &&
        !has_attack([&](const defs::Attack& attack, AttackId) { return attack.slot == when.slot; })) {
        return failed(Requirement::slot);
    }
    const auto asked = [&](const defs::Attack& attack, AttackId id) {
        return asks_about(behavior, attack, id);
    };
    if (when.skill && !has_attack(asked)) {
        return failed(Requirement::skill);
    }
    if (when.ready.value_or(false) && !has_attack([&](const defs::Attack& attack, AttackId id) {
            return asked(attack, id) && is_ready(self, id);
        })) {
        return contrary(Requirement::ready, true);
    }
    if (when.equipment_ready && *when.equipment_ready != equipment_is_ready(self)) {
        return contrary(Requirement::equipment_ready, *when.equipment_ready);
    }
    return {};
}

[[gnu::noinline]] bool is_watched(const Self& self) {
    const Senses& senses = self.senses;
    const PlayerSet near = senses.player_index.near(self.at(), self.kind.half_size + self.kind.watched_range);
    bool watched = false;
    for_each_player(senses.players, near, [&](const Actor& player) {
        watched =
            watched ||
            (player.standing && !player.sheltered && !self.further_than(player.at, self.kind.watched_range) &&
             (player.at == self.at() ||
              within(player.facing, angle_of(self.at() - player.at), self.kind.watched_half_angle)) &&
             self.sees(player.at));
    });
    return watched;
}

/// The other requirements that do not depend on the target.
Verdict judge_self(const Self& self, const defs::Requirements& when, BehaviorId id) {
    const Mind& mind = self.mind;
    if (when.own_health.min || when.own_health.max) {
        const Ratio health = self.fighter.vitals.health();
        if (const Ratio* const bound = broken_bound(health, when.own_health)) {
            return failed(Requirement::own_health, health.permille, bound->permille);
        }
    }
    if (when.grounded && *when.grounded != (self.height() == 0)) {
        return contrary(Requirement::grounded, *when.grounded);
    }
    if (when.berserk && *when.berserk != mind.berserk) {
        return contrary(Requirement::berserk, *when.berserk);
    }
    if (when.no_repeat && mind.last_chosen == id) {
        return failed(Requirement::no_repeat);
    }
    if (when.max_times && std::cmp_greater_equal(mind.times_chosen[index_of(id)], *when.max_times)) {
        return failed(Requirement::max_times, mind.times_chosen[index_of(id)], *when.max_times);
    }
    if (when.current_behavior != BehaviorId::none && mind.behavior != when.current_behavior) {
        return failed(Requirement::current_behavior);
    }
    if (when.watched && *when.watched != is_watched(self)) {
        return contrary(Requirement::watched, *when.watched);
    }
    return {};
}

/// The verdict on whichever attack came nearest to being usable.
[[gnu::noinline]] Verdict judge_any_attack(const Self& self, const Behavior& behavior, const Actor& subject) {
    Verdict best{.objection = Objection::no_attack};
    for (std::size_t i = 0; i < self.kind.attacks.size() && !best.holds(); ++i) {
        if (behavior.may_pick(self.kind.attacks[i]) && suits(self, self.kind.attacks[i], subject)) {
            const Verdict verdict = judge_attack(self, static_cast<AttackId>(i), subject);
            best = verdict.holds() || verdict.objection > best.objection ? verdict : best;
        }
    }
    return best;
}

Verdict judge_target(const Self& self, const Behavior& behavior, const Actor& subject) {
    const defs::Requirements& when = behavior.when;
    if (const Ratio* const bound = broken_bound(subject.health, when.target_health)) {
        return failed(Requirement::target_health, subject.health.permille, bound->permille);
    }
    if (when.distance.min || when.distance.max) {
        const Length distance = self.distance_to(subject.at);
        const bool waives_min = self.cornered() && names_attack(behavior);
        if (const Length* const bound = broken_bound(distance, when.distance, waives_min)) {
            return failed(Requirement::distance, distance, *bound);
        }
    }
    if (when.aimed &&
        *when.aimed != (self.distance_to(subject.at) == 0 ||
                        within(self.facing, angle_of(subject.at - self.at()), self.rules().aimed_within))) {
        return contrary(Requirement::aimed, *when.aimed);
    }
    if (!names_attack(behavior) || !when.ready.value_or(true)) {
        return {};
    }
    return behavior.any_attack ? judge_any_attack(self, behavior, subject)
                               : judge_attack(self, behavior.attack, subject);
}

std::optional<Actor> place_named(const Self& self, const std::string& marker) {
    if (marker.empty()) {
        return Actor{.at = self.mind.post};
    }
    const auto found = std::ranges::find(self.senses.markers, marker, &defs::Marker::name);
    return found == self.senses.markers.end() ? std::nullopt : std::optional(Actor{.at = found->at});
}

/// Sight is a thin line, but a charge or a leap needs room for the whole body to get within reach.
bool has_clear_line(const Self& self, const defs::Attack& attack, const Actor& victim) {
    const combat::AttackTraits& traits = combat::traits_of(attack.effect.kind);
    if (traits.needs_contact && self.kind.speed != Speed{}) {
        // One that has just run into a team-mate would only dive into it again.
        const ActorId bumped = self.last_move().first_enemy;
        return (bumped == ActorId::none || bumped == victim.id ||
                self.distance_to(victim.at) <= victim.half_size) &&
               lane_is_clear(self.senses.map, journey_to(self, victim));
    }
    if (!traits.needs_clear_lane) {
        return true;
    }
    const Vec2 stop = self.senses.map.furthest(self.at(), victim.at, self.kind.half_size, self.barriers());
    return edge_distance(stop, self.kind.half_size, victim.at) <= attack.effect.reach + victim.half_size;
}

[[gnu::noinline]] combat::BroodCount brood_of(const Self& self, const defs::Attack& attack) {
    const std::span<const combat::Minion> minions = self.senses.minions;
    return count_brood(minions, self.id(), makers_of(minions, self.id(), self.fighter.origin), attack.brood);
}

bool is_team_mate(const Self& self, const Actor& actor) {
    return actor.id != ActorId::none && actor.team == self.team();
}

} // namespace

[[gnu::noinline]] std::optional<Actor> other_subject_of(const Self& self, const Behavior& behavior,
                                                        ActorId chosen_friend) {
    if (behavior.target == defs::TargetKind::custom) {
        return place_named(self, behavior.marker);
    }
    if (behavior.target == defs::TargetKind::corpse) {
        const Index i = self.senses.table.find(chosen_friend);
        return i != no_index && is_corpse_of_team(self, i) ? std::optional(self.senses.enemy(i))
                                                           : std::nullopt;
    }
    return self.team_mate(behavior.target == defs::TargetKind::leader ? self.mind.leader : chosen_friend);
}

const Actor* victim_of(const Self& self, const defs::Attack& attack, const Actor& subject,
                       std::optional<Actor>& storage) {
    if (!combat::traits_of(attack.effect.kind).heals) {
        return self.opponent();
    }
    return is_team_mate(self, subject) ? &subject : &storage.emplace(self.senses.enemy(self.index));
}

bool suits(const Self& self, const defs::Attack& attack, const Actor& subject) {
    return attack.goes_by_weight() &&
           combat::traits_of(attack.effect.kind).heals == is_team_mate(self, subject);
}

Verdict judge_attack(const Self& self, AttackId id, const Actor& subject) {
    const defs::Attack& attack = combat::attack_of(self.kind, id);
    const auto refused = [&](Objection objection, std::int32_t found = 0, std::int32_t bound = 0) {
        return Verdict{.objection = objection, .attack = id, .found = found, .bound = bound};
    };
    std::optional<Actor> healer;
    const Actor* const victim = victim_of(self, attack, subject, healer);
    if (victim == nullptr || victim->sheltered || lured_out(self, *victim) ||
        (!victim->standing && !attack.revives)) {
        return refused(Objection::no_target);
    }
    if (attack.berserk_only && !self.mind.berserk) {
        return refused(Objection::not_berserk);
    }
    if (!self.ability().can_attack) {
        return refused(Objection::cannot_attack);
    }
    if (const Ticks wait = combat::ready_in(self.fighter, self.kind, id, self.now()); wait > Ticks{}) {
        return refused(Objection::cooling_down, wait.count);
    }
    if (combat::traits_of(attack.effect.kind).spawns) {
        if (const combat::BroodCount brood = brood_of(self, attack); brood.room == 0) {
            return refused(Objection::brood_full, brood.alive, attack.brood.max_alive);
        }
    }
    if (!victim->standing) {
        const Ticks left = self.senses.fighters[self.senses.table.find(victim->id)].state_ends - self.now();
        if (left < attack.telegraph) {
            return refused(Objection::corpse_too_old, left.count, attack.telegraph.count);
        }
    }
    if (self.further_than(victim->at, attack.range.max)) {
        return refused(Objection::out_of_range, self.distance_to(victim->at), attack.range.max);
    }
    const Length distance = self.distance_to(victim->at);
    if (distance < attack.range.min && !self.cornered() && victim->id != self.id()) {
        return refused(Objection::out_of_range, distance, attack.range.min);
    }
    if (!has_clear_line(self, attack, *victim)) {
        return refused(Objection::no_clear_line);
    }
    if (combat::needs_slot(attack, *victim) && victim->slot_taken) {
        return refused(Objection::slot_taken);
    }
    return {.attack = id};
}

Verdict judge_against(const Self& self, const Behavior& behavior, const Actor& subject) {
    Verdict verdict = judge_target(self, behavior, subject);
    // Sight costs the most, so it is checked last. An enemy that cannot see its target must not count as
    // waiting for the slot.
    const std::optional<bool>& in_sight = behavior.when.line_of_sight;
    if (in_sight && (verdict.holds() || verdict.objection == Objection::slot_taken) &&
        *in_sight != self.sees(subject.at)) {
        verdict = contrary(Requirement::line_of_sight, *in_sight);
    }
    const std::optional<bool>& lane = behavior.when.clear_lane;
    if (lane && (verdict.holds() || verdict.objection == Objection::slot_taken) &&
        *lane != lane_is_clear(self.senses.map, journey_to(self, subject))) {
        verdict = contrary(Requirement::clear_lane, *lane);
    }
    verdict.subject = subject.id;
    return verdict;
}

Verdict judge(const Self& self, BehaviorId id) {
    const Behavior& behavior = self.behavior(id);
    if (const Verdict verdict = judge_arms(self, behavior); !verdict.holds()) {
        return verdict;
    }
    if (const Verdict verdict = judge_self(self, behavior.when, id); !verdict.holds()) {
        return verdict;
    }
    if (behavior.target == defs::TargetKind::friendly || behavior.target == defs::TargetKind::corpse) {
        return judge_friends(self, behavior);
    }
    std::optional<Actor> storage;
    const Actor* const subject = subject_of(self, behavior, ActorId::none, storage);
    return subject != nullptr ? judge_against(self, behavior, *subject)
                              : Verdict{.objection = Objection::no_target};
}

} // namespace skerry::enemy::ai
