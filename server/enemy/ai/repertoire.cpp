#include "server/enemy/ai/repertoire.hpp"

#include "server/enemy/ai/agent.hpp"
#include "server/enemy/ai/judge.hpp"

#include <algorithm>

namespace skerry::enemy::ai {
namespace {

/// The least gap at which a distance is above the limit.
std::int64_t gap_past(Length limit) {
    return core::squared(limit + 1);
}

/// The least gap at which all the attacks that `meant` admits are out of range. A heal goes to the healer,
/// however far away its opponent is.
template <typename Meant>
std::int64_t gap_past_attacks(const defs::Enemy& kind, Meant meant) {
    std::int64_t gap = 0;
    for (std::size_t i = 0; i < kind.attacks.size(); ++i) {
        if (const defs::Attack& attack = kind.attacks[i]; meant(attack, static_cast<defs::AttackId>(i))) {
            const bool heals = combat::traits_of(attack.effect.kind).heals;
            gap = std::max(gap, heals ? INT64_MAX : gap_past(attack.range.max));
        }
    }
    return gap;
}

/// Whether it asks for nothing but a distance. A new requirement stops this compiling.
bool asks_only_for_distance(const defs::Requirements& when) {
    const auto& [slot, skill, ready, equipment_ready, own_health, target_health, distance, line_of_sight,
                 clear_lane, aimed, grounded, no_repeat, max_times, current_behavior, berserk, watched,
                 sources] = when;
    return slot == defs::Slot::none && !skill && !ready.value_or(false) && !equipment_ready &&
           !own_health.min && !own_health.max && !target_health.min && !target_health.max && !line_of_sight &&
           !clear_lane && !aimed && !grounded && !no_repeat && !max_times &&
           current_behavior == defs::BehaviorId::none && !berserk && !watched;
}

std::int64_t gap_past_minimum_ranges(const defs::Enemy& kind) {
    std::int64_t gap = 0;
    for (const defs::Attack& attack : kind.attacks) {
        gap = std::max(gap, core::squared(attack.range.min));
    }
    return gap;
}

Habit habit_of(const defs::Enemy& kind, const defs::Behavior& behavior, const defs::EnemyRules& rules) {
    if (needs_no_opponent(behavior)) {
        return {};
    }
    const defs::Requirements& when = behavior.when;
    const bool needs_attack = names_attack(behavior) && when.ready.value_or(true);
    const std::int64_t own_range = gap_past_attacks(kind, [&](const defs::Attack& attack, defs::AttackId id) {
        return behavior.any_attack ? behavior.may_pick(attack) : id == behavior.attack;
    });
    const std::int64_t equipment_range =
        gap_past_attacks(kind, [&](const defs::Attack& attack, defs::AttackId) {
            return behavior.fire_equipment && attack.equipment;
        });
    // A cornered enemy waives the least distance of a behavior that attacks.
    const bool waivable = when.distance.min && names_attack(behavior);
    // One that needs its attack in order to hold is never a foregone choice, and tries only when it is
    // chosen.
    const std::int64_t armed_within = needs_attack ? 0 : std::max(own_range, equipment_range);
    return {.nearest = waivable ? 0 : core::squared(when.distance.min.value_or(0)),
            .beyond = std::min(when.distance.max ? gap_past(*when.distance.max) : INT64_MAX,
                               needs_attack ? own_range : INT64_MAX),
            .eventful_within = std::max(armed_within, gap_past_minimum_ranges(kind)),
            .orbit = behavior.orbit,
            .stride = stride_of(kind, pace_of(behavior, world::Phase::approach, rules), {}),
            .running_stride = stride_of(kind, pace_of(behavior, world::Phase::run, rules), {}),
            .lasts = std::max(behavior.timer, one_tick),
            .needs_opponent = true,
            .certain = asks_only_for_distance(when) && !needs_attack && !waivable,
            .routine = behavior.move != defs::Move::flee && behavior.move != defs::Move::circle &&
                       (behavior.aim == defs::Aim::target || behavior.aim == defs::Aim::enemy) &&
                       !behavior.reset_target && behavior.next == defs::BehaviorId::none,
            .move = behavior.move,
            .routed = behavior.path == defs::Path::graph};
}

Repertoire repertoire_of(const defs::Enemy& kind, const defs::EnemyRules& rules) {
    const Length sight = std::max(kind.detection_range, kind.reveal_range);
    Repertoire known{.crowded_within = gap_past_minimum_ranges(kind),
                     .runs_within = kind.charge_ring > 0 ? gap_past(kind.charge_ring) : 0,
                     .half_size = kind.half_size,
                     .stride = stride_of(kind, {}, {}),
                     .loafing_stride = stride_of(kind, kind.patrol_speed, {}),
                     .hover = kind.hover,
                     .height_aloft = std::max(kind.hover, kind.fly_height),
                     .sight = std::min(sight, near_sight),
                     .turn = kind.turn,
                     .behaviors = static_cast<std::uint8_t>(kind.behaviors.size()),
                     .drive = kind.speed == Speed{} ? motion::Drive::pinned : motion::Drive::walk,
                     .long_sighted = sight > near_sight,
                     .restless = false};
    for (std::size_t i = 0; i < kind.behaviors.size(); ++i) {
        const defs::Behavior& behavior = kind.behaviors[i];
        const Habit& habit = known.habits[i] = habit_of(kind, behavior, rules);
        known.horizon =
            std::max({known.horizon, habit.nearest, habit.beyond == INT64_MAX ? 0 : habit.beyond});
        if (needs_a_hurt_friend(behavior) || behavior.target == defs::TargetKind::corpse) {
            known.tends_within = std::max({known.tends_within, friend_range(kind, behavior), 1});
        } else if (needs_no_opponent(behavior) && behavior.target != defs::TargetKind::leader) {
            known.restless = true;
        }
    }
    known.distant_choice = known.find_foregone_choice(known.horizon);
    return known;
}

} // namespace

RepertoireId Repertoires::learn(world::Archetype variant, const defs::Enemy& kind,
                                const defs::EnemyRules& rules) {
    by_variant_.resize(std::max(by_variant_.size(), index_of(variant) + 1));
    RepertoireId& id = by_variant_[index_of(variant)];
    if (id == RepertoireId::blank) {
        id = static_cast<RepertoireId>(all_.size());
        all_.push_back(repertoire_of(kind, rules));
        any_tends_ = any_tends_ || all_.back().tends_within > 0;
    }
    return id;
}

} // namespace skerry::enemy::ai
