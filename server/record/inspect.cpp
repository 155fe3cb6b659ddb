#include "server/enemy/ai/judge.hpp"
#include "server/record/attacks.hpp"
#include "server/record/leash_text.hpp"
#include "server/record/overlay_notes.hpp"
#include "server/record/replicate.hpp"
#include "server/sim/world.hpp"

#include <fmt/core.h>

// This file words the AI's own verdicts. It judges nothing itself, so it cannot disagree with the AI.

namespace skerry::record {
namespace {

using enemy::ai::Objection;
using enemy::ai::Verdict;
using enemy::defs::Requirement;

/// Lengths and ratios are both in thousandths.
std::string out_of_bounds(std::string_view what, const Verdict& verdict) {
    return fmt::format("{} {} is {} {}", what, verdict.found / 1000.0,
                       verdict.found > verdict.bound ? "above max" : "below min", verdict.bound / 1000.0);
}

std::string_view whose(enemy::defs::TargetKind target) {
    switch (target) {
    case enemy::defs::TargetKind::enemy: return "its opponent's";
    case enemy::defs::TargetKind::friendly: return "its nearest friend's";
    case enemy::defs::TargetKind::leader: return "its leader's";
    case enemy::defs::TargetKind::corpse: return "the corpse's";
    case enemy::defs::TargetKind::custom: break;
    }
    return "its target's";
}

std::string unmet(const enemy::ai::Self& self, const enemy::defs::Behavior& behavior,
                  const Verdict& verdict) {
    const enemy::defs::Requirements& when = behavior.when;
    const bool is_so = verdict.found != 0;
    switch (verdict.requirement) {
    case Requirement::slot: return fmt::format("it has no attack in the {} slot", name_of(when.slot));
    case Requirement::skill: return fmt::format("the attack in that slot is not {}", when.skill.value_or(""));
    case Requirement::ready: return "the attack has no charge left";
    case Requirement::equipment_ready: return is_so ? "its equipment is ready" : "its equipment is not ready";
    case Requirement::own_health: return out_of_bounds("its own health fraction", verdict);
    case Requirement::target_health:
        return out_of_bounds(fmt::format("{} health fraction", whose(behavior.target)), verdict);
    case Requirement::distance: return out_of_bounds("distance", verdict);
    case Requirement::line_of_sight: return is_so ? "the target is in sight" : "a wall is in the way";
    case Requirement::clear_lane: return is_so ? "its lane is clear" : "terrain is in its lane";
    case Requirement::aimed: return is_so ? "it is facing the target" : "it is not facing the target";
    case Requirement::grounded: return is_so ? "it is on the ground" : "it is off the ground";
    case Requirement::no_repeat: return "it was the last behavior chosen";
    case Requirement::max_times:
        return fmt::format("it has been chosen {} times of max {}", verdict.found, verdict.bound);
    case Requirement::current_behavior:
        return fmt::format("the running behavior is not {}", self.behavior(when.current_behavior).name);
    case Requirement::berserk: return is_so ? "its leader has died" : "no leader of its own has died";
    case Requirement::watched:
        return is_so ? "a player is watching it"
                     : fmt::format("no player within {} u and in sight is facing it",
                                   core::to_u(self.kind.watched_range));
    }
    return {};
}

std::string missing_target(const enemy::defs::Behavior& behavior) {
    switch (behavior.target) {
    case enemy::defs::TargetKind::enemy: return "it has no opponent that it can fight";
    case enemy::defs::TargetKind::friendly: return "no friend is in range";
    case enemy::defs::TargetKind::corpse: return "no corpse that it could revive is in range";
    case enemy::defs::TargetKind::leader: return "it has no leader";
    case enemy::defs::TargetKind::custom: return fmt::format("the land has no marker {}", behavior.marker);
    }
    return {};
}

std::string in_words(const enemy::ai::Self& self, const enemy::defs::Behavior& behavior,
                     const Verdict& verdict) {
    const bool about_attack = verdict.attack != enemy::defs::AttackId::none;
    const std::string attack = about_attack ? enemy::combat::attack_of(self.kind, verdict.attack).name : "";
    switch (verdict.objection) {
    case Objection::none: return "every requirement holds";
    case Objection::requirement: return unmet(self, behavior, verdict);
    case Objection::no_target:
        return about_attack ? fmt::format("{} has nobody to hit", attack) : missing_target(behavior);
    case Objection::no_attack: return "it has no attack for such a target";
    case Objection::not_berserk: return fmt::format("{} is only for when its leader has died", attack);
    case Objection::cannot_attack: return "a status keeps it from attacking";
    case Objection::cooling_down:
        return fmt::format("{} is ready in {:.2f} s", attack, Ticks{verdict.found}.seconds());
    case Objection::corpse_too_old:
        return fmt::format("the corpse goes in {:.2f} s, and {} takes {:.2f} s",
                           Ticks{verdict.found}.seconds(), attack, Ticks{verdict.bound}.seconds());
    case Objection::brood_full:
        return verdict.found >= verdict.bound
                   ? fmt::format("{} has {} alive of max {}", attack, verdict.found, verdict.bound)
                   : fmt::format("{} would pass the limit on generations, a family or all minions", attack);
    case Objection::out_of_range:
        return fmt::format("{} is out of range: {}", attack, out_of_bounds("distance", verdict));
    case Objection::no_clear_line: return fmt::format("{} has no room to reach the target", attack);
    case Objection::slot_taken:
        return fmt::format("{} must wait: the target already faces an uninterruptible telegraph", attack);
    }
    return {};
}

const document::Source& source_of(const enemy::ai::Self& self, const enemy::defs::Behavior& behavior,
                                  const Verdict& verdict) {
    if (verdict.objection == Objection::requirement) {
        return behavior.when.sources[index_of(verdict.requirement)];
    }
    const bool attack_failed = !verdict.holds() && verdict.attack != enemy::defs::AttackId::none;
    return attack_failed ? enemy::combat::attack_of(self.kind, verdict.attack).source : behavior.source;
}

} // namespace

std::optional<replica::Inspection> inspect(const sim::World& world, ActorId enemy) {
    const enemy::Index i = world.table.find(enemy);
    if (i == enemy::no_index) {
        return std::nullopt;
    }
    const enemy::Enemies& enemies = world.enemies;
    const enemy::ai::Senses senses = senses_of(world);
    const enemy::ai::Self self(senses, i, enemies.minds[i], enemies.facings[i]);
    const enemy::Actor* const target = self.opponent();
    const bool disguised = self.mind.phase == world::Phase::disguised;
    replica::Inspection inspection{.enemy = enemy,
                                   .tick = world.now,
                                   .phase = self.mind.phase,
                                   .hp = self.fighter.vitals.hp,
                                   .max_hp = self.fighter.vitals.max_hp,
                                   .target = target != nullptr ? target->id : ActorId::none,
                                   .target_distance = target != nullptr ? self.distance_to(target->at) : 0,
                                   .post = self.mind.post,
                                   .leash_radius = self.leash_radius(),
                                   .detection_range =
                                       disguised ? self.kind.reveal_range : self.kind.detection_range};
    for (std::size_t k = 0; k < self.kind.attacks.size(); ++k) {
        const auto id = static_cast<enemy::defs::AttackId>(k);
        if (self.kind.attacks[k].trigger_only) {
            continue;
        }
        inspection.attacks.push_back({self.kind.attacks[k].name, self.kind.attacks[k].range,
                                      charges_left(self.fighter, self.kind, id, world.now),
                                      ready_in(self.fighter, self.kind, id, world.now)});
    }
    for (std::size_t k = 0; k < self.kind.behaviors.size(); ++k) {
        const auto id = static_cast<enemy::defs::BehaviorId>(k);
        const enemy::defs::Behavior& behavior = self.behavior(id);
        const Verdict verdict = judge(self, id);
        inspection.behaviors.push_back({behavior.name, verdict.holds(), self.mind.behavior == id,
                                        in_words(self, behavior, verdict),
                                        source_of(self, behavior, verdict).text()});
    }
    inspection.leash = leash_text(self);
    inspection.protection = protection_text(world, self);
    add_overlay_notes(world, i, inspection.notes);
    add_attack_notes(world, i, inspection.notes);
    return inspection;
}

} // namespace skerry::record
