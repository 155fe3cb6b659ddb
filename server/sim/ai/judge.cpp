#include "server/sim/ai/judge.hpp"

#include <algorithm>
#include <utility>

namespace skerry::sim::ai {
namespace {

using content::AttackId;
using content::Behavior;
using content::BehaviorId;
using content::Requirement;

/// Runs requirements in order and keeps the first failure. Later ones are then not even measured.
class Checks {
public:
    template <typename Measure>
    void flag(Requirement requirement, std::optional<bool> wanted, Measure measure) {
        if (verdict_.holds() && wanted && measure() != *wanted) {
            fail(requirement, *wanted ? 0 : 1, *wanted ? 1 : 0);
        }
    }

    void bounds(Requirement requirement, std::int32_t found, std::optional<std::int32_t> min,
                std::optional<std::int32_t> max) {
        if (min && found < *min) {
            fail(requirement, found, *min);
        } else if (max && found > *max) {
            fail(requirement, found, *max);
        }
    }

    void bounds(Requirement requirement, Ratio found, const content::Bounds<Ratio>& wanted) {
        bounds(requirement, found.permille, wanted.min.value_or(Ratio{0}).permille,
               wanted.max.value_or(Ratio{}).permille);
    }

    void fail(Requirement requirement, std::int32_t found = 0, std::int32_t bound = 0) {
        if (verdict_.holds()) {
            verdict_ = {.objection = Objection::requirement,
                        .requirement = requirement,
                        .found = found,
                        .bound = bound};
        }
    }

    const Verdict& verdict() const { return verdict_; }

private:
    Verdict verdict_;
};

template <typename Matches>
AttackId find_attack(const content::Enemy& kind, Matches matches) {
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

bool any_ready(const Self& self, bool equipment) {
    return AttackId::none != find_attack(self.kind, [&](const content::Attack& attack, AttackId id) {
               return attack.equipment == equipment && is_ready(self, id);
           });
}

void check_attacks(Checks& checks, const Self& self, const Behavior& behavior) {
    const content::Requirements& when = behavior.when;
    AttackId asked = behavior.attack;
    if (when.slot != content::Slot::none) {
        asked = find_attack(
            self.kind, [&](const content::Attack& attack, AttackId) { return attack.slot == when.slot; });
        if (asked == AttackId::none) {
            checks.fail(Requirement::slot);
            return;
        }
    }
    if (when.skill && (asked == AttackId::none || combat::attack_of(self.kind, asked).name != *when.skill)) {
        checks.fail(Requirement::skill);
    }
    if (when.ready.value_or(false)) {
        checks.flag(Requirement::ready, true,
                    [&] { return asked == AttackId::none ? any_ready(self, false) : is_ready(self, asked); });
    }
    checks.flag(Requirement::equipment_ready, when.equipment_ready, [&] { return any_ready(self, true); });
}

/// The requirements that do not depend on the target.
Verdict judge_self(const Self& self, BehaviorId id) {
    const content::Requirements& when = self.behavior(id).when;
    const Mind& mind = self.mind;
    Checks checks;
    check_attacks(checks, self, self.behavior(id));
    if (when.own_health.min || when.own_health.max) {
        checks.bounds(Requirement::own_health, self.fighter.vitals.health(), when.own_health);
    }
    checks.flag(Requirement::grounded, when.grounded, [&] { return self.height() == 0; });
    checks.flag(Requirement::berserk, when.berserk, [&] { return mind.berserk; });
    if (when.no_repeat && mind.last_chosen == id) {
        checks.fail(Requirement::no_repeat);
    }
    if (when.max_times && mind.times_chosen[index_of(id)] >= *when.max_times) {
        checks.fail(Requirement::max_times, mind.times_chosen[index_of(id)], *when.max_times);
    }
    if (when.current_behavior != BehaviorId::none && mind.behavior != when.current_behavior) {
        checks.fail(Requirement::current_behavior);
    }
    return checks.verdict();
}

/// The verdict on whichever attack came nearest to being usable.
Verdict judge_any_attack(const Self& self, const Actor& subject) {
    Verdict best{.objection = Objection::no_attack};
    for (std::size_t i = 0; i < self.kind.attacks.size() && !best.holds(); ++i) {
        if (suits(self, self.kind.attacks[i], subject)) {
            const Verdict verdict = judge_attack(self, static_cast<AttackId>(i), subject);
            best = verdict.holds() || verdict.objection > best.objection ? verdict : best;
        }
    }
    return best;
}

Verdict judge_against(const Self& self, const Behavior& behavior, const Actor& subject) {
    const content::Requirements& when = behavior.when;
    const Vec2 offset = subject.at - self.at();
    const bool waives_min = self.cornered() && names_attack(behavior);
    Checks checks;
    checks.bounds(Requirement::target_health, subject.health, when.target_health);
    if (when.distance.min || when.distance.max) {
        checks.bounds(Requirement::distance, self.distance_to(subject.at),
                      waives_min ? std::nullopt : when.distance.min, when.distance.max);
    }
    checks.flag(Requirement::aimed, when.aimed, [&] {
        return self.distance_to(subject.at) == 0 ||
               within(self.facing, angle_of(offset), self.rules().aimed_within);
    });
    checks.flag(Requirement::line_of_sight, when.line_of_sight, [&] { return self.sees(subject.at); });

    Verdict verdict = checks.verdict();
    if (verdict.holds() && names_attack(behavior) && when.ready.value_or(true)) {
        verdict = behavior.any_attack ? judge_any_attack(self, subject)
                                      : judge_attack(self, behavior.attack, subject);
    }
    verdict.subject = subject.id;
    return verdict;
}

/// The verdict for the nearest team-mate that fits, or else for the nearest.
Verdict judge_friends(const Self& self, const Behavior& behavior) {
    const Length range =
        std::max(self.kind.detection_range, behavior.when.distance.max.value_or(0) + self.kind.half_size);
    Verdict best{.objection = Objection::no_target};
    std::pair<std::int64_t, ActorId> nearest;
    self.senses.bodies.grid.near(self.at(), range, [&](Index i) {
        const Actor other = self.senses.enemy(i);
        const std::pair place{dot(other.at - self.at(), other.at - self.at()), other.id};
        if (i == self.index || !other.standing || other.team != self.fighter.team() ||
            place.first > core::squared(range) || (best.holds() && place > nearest)) {
            return;
        }
        const Verdict verdict = judge_against(self, behavior, other);
        if (verdict.holds() || best.subject == ActorId::none || (!best.holds() && place < nearest)) {
            best = verdict;
            nearest = place;
        }
    });
    return best;
}

std::optional<Actor> place_named(const Self& self, const std::string& marker) {
    if (marker.empty()) {
        return Actor{.at = self.mind.post};
    }
    const auto found = std::ranges::find(self.senses.markers, marker, &content::Marker::name);
    return found == self.senses.markers.end() ? std::nullopt : std::optional(Actor{.at = found->at});
}

/// Sight is a thin line, but a charge or a leap needs room for the whole body to get within reach.
bool has_clear_line(const Self& self, const content::Attack& attack, const Actor& victim) {
    if (attack.effect.kind != content::AttackKind::charge &&
        attack.effect.kind != content::AttackKind::leap) {
        return true;
    }
    const Vec2 stop = self.senses.map.furthest(self.at(), victim.at, self.kind.half_size, self.barriers());
    return edge_distance(stop, self.kind.half_size, victim.at) <= attack.effect.reach + victim.half_size;
}

bool is_team_mate(const Self& self, const Actor& actor) {
    return actor.id != ActorId::none && actor.team == self.fighter.team();
}

} // namespace

std::optional<Actor> subject_of(const Self& self, const Behavior& behavior, ActorId chosen_friend) {
    switch (behavior.target) {
    case content::TargetKind::enemy: return self.opponent();
    case content::TargetKind::friendly: return self.team_mate(chosen_friend);
    case content::TargetKind::leader: return self.team_mate(self.mind.leader);
    case content::TargetKind::custom: return place_named(self, behavior.marker);
    }
    return std::nullopt;
}

std::optional<Actor> victim_of(const Self& self, const content::Attack& attack, const Actor& subject) {
    if (attack.effect.kind != content::AttackKind::heal) {
        return subject.id == self.mind.target && subject.id != ActorId::none ? subject : self.opponent();
    }
    return is_team_mate(self, subject) ? subject : self.senses.enemy(self.index);
}

bool suits(const Self& self, const content::Attack& attack, const Actor& subject) {
    return !attack.equipment && attack.weight > 0 &&
           (attack.effect.kind == content::AttackKind::heal) == is_team_mate(self, subject);
}

Verdict judge_attack(const Self& self, AttackId id, const Actor& subject) {
    const content::Attack& attack = combat::attack_of(self.kind, id);
    const auto refused = [&](Objection objection, std::int32_t found = 0, std::int32_t bound = 0) {
        return Verdict{.objection = objection, .attack = id, .found = found, .bound = bound};
    };
    const std::optional<Actor> victim = victim_of(self, attack, subject);
    if (!victim || victim->sheltered) {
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
    const Length distance = self.distance_to(victim->at);
    if (distance > attack.range.max) {
        return refused(Objection::out_of_range, distance, attack.range.max);
    }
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

Verdict judge(const Self& self, BehaviorId id) {
    const Behavior& behavior = self.behavior(id);
    if (const Verdict verdict = judge_self(self, id); !verdict.holds()) {
        return verdict;
    }
    if (behavior.target == content::TargetKind::friendly) {
        return judge_friends(self, behavior);
    }
    const std::optional<Actor> subject = subject_of(self, behavior, ActorId::none);
    return subject ? judge_against(self, behavior, *subject) : Verdict{.objection = Objection::no_target};
}

} // namespace skerry::sim::ai
